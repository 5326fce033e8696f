package dev.kubesim.engine.kubectl.manifest;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** {@code kubectl patch}. */
public final class Patch implements Verb {
    private static final Flag PATCH = Flag.text("patch,p", "The patch, in JSON or YAML.");
    private static final Flag PATCH_FILE = Flag.text("patch-file", "A file that holds the patch.");
    private static final Flag TYPE = Flag.text(
                    "type",
                    "strategic (lists merge by key), merge (lists are replaced) or json (a list of operations).")
            .byDefault("strategic");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "patch", "(TYPE NAME | TYPE/NAME | -f FILE) -p PATCH", "Change some fields of an object")
            .withExamples(
                    "deployment web -p '{\"spec\":{\"replicas\":3}}'",
                    "pod web --type=json -p '[{\"op\":\"remove\",\"path\":\"/metadata/finalizers\"}]'")
            .with(Flags.FILES)
            .with(Flags.writing("kubectl-patch"))
            .with(PATCH, PATCH_FILE, TYPE, Flags.LOCAL, Flags.SUBRESOURCE, Flags.RECORD);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        String text = text(invocation);
        PatchType type = PatchType.named(invocation.text(TYPE))
                .orElseThrow(() -> new BadInputException(
                        "--type must be one of [json merge strategic], not " + GoStrings.quote(invocation.text(TYPE))));
        // What looks like JSON goes as it was typed, so its faults are the server's to name.
        Bytes body = Bytes.utf8(
                text.stripLeading().startsWith("{")
                        ? text
                        : parse(text, invocation).toString());
        List<Item> items = Selection.of(invocation, invocation.operands()).fetch();
        if (items.isEmpty() && invocation.errors().isEmpty()) {
            throw new BadInputException("no objects passed to patch");
        }
        invocation.stages().forEach(items, item -> {
            JsonObject result = invocation.writes().staysLocal()
                    ? type.apply(item.json(), parse(text, invocation), invocation.context())
                    : send(invocation, item, type, body);
            boolean changed = !result.equals(item.json());
            if (invocation.isOn(Flags.RECORD)) {
                result = invocation.writes().change(item.with(result), result);
            }
            invocation.printer().print(result, changed ? "patched" : "patched (no change)", false);
        });
        return invocation.done();
    }

    private static String text(Invocation invocation) {
        if (invocation.text(PATCH).isEmpty() == invocation.text(PATCH_FILE).isEmpty()) {
            throw new BadInputException(
                    invocation.text(PATCH).isEmpty()
                            ? "must specify --patch or --patch-file containing the contents of the patch"
                            : "cannot specify --patch and --patch-file together");
        }
        try {
            return invocation.text(PATCH).isEmpty()
                    ? LocalFiles.readText(invocation.context(), invocation.text(PATCH_FILE))
                    : invocation.text(PATCH);
        } catch (BadInputException e) {
            throw new BadInputException("unable to read patch file: " + e.getMessage(), e);
        }
    }

    private static Json parse(String text, Invocation invocation) {
        try {
            return YamlText.parse(text, invocation.context());
        } catch (BadInputException e) {
            throw new BadInputException("unable to parse " + GoStrings.quote(text) + ": " + e.getMessage(), e);
        }
    }

    private static JsonObject send(Invocation invocation, Item item, PatchType type, Bytes body) {
        try {
            return invocation
                    .client()
                    .send(Client.withRawBody(invocation.writes().patching(item, type), body));
        } catch (ApiException e) {
            if (e.code() == 415) {
                throw new BadInputException(
                        type.contentType() + " is not supported by " + item.apiVersion() + ", Kind=" + item.kind()
                                + ": " + e.getMessage(),
                        e);
            }
            throw e;
        }
    }
}
