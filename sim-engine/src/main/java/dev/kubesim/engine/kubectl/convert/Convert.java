package dev.kubesim.engine.kubectl.convert;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.apiserver.kinds.Strategies;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Decoder;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code kubectl convert}, which is a plugin of the real one. It asks no server. */
public final class Convert implements Verb {
    static final String TEMPLATE_GENERATION = "deprecated.daemonset.template.generation";

    private static final String SCHEME = " in scheme \"pkg/api/legacyscheme/scheme.go:30\"";
    private static final Flag VERSION =
            Flag.text("output-version", "The API version to write, such as apps/v1. By default, each kind's latest.");
    private static final CommandUsage USAGE = CommandUsage.of(
                    "convert", "-f FILE", "Rewrite manifests in today's API versions")
            .withExamples("-f old-ingress.yaml --output-version networking.k8s.io/v1")
            .with(VERSION, Flags.FILENAME, Flags.KUSTOMIZE, Flags.RECURSIVE, Flags.LOCAL, Flags.VALIDATE)
            .with(ObjectPrinter.OUTPUT.byDefault("yaml"), ObjectPrinter.TEMPLATE, ObjectPrinter.ALLOW_MISSING)
            .with(ObjectPrinter.SHOW_MANAGED_FIELDS);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        String wanted = invocation.text(VERSION);
        List<Manifests.Document> documents = Manifests.readAsWritten(invocation);
        if (CharMatcher.is('/').countIn(wanted) > 1) {
            throw new BadInputException("unexpected GroupVersion string: " + wanted);
        } else if (!invocation.errors().isEmpty()) {
            return invocation.done();
        } else if (documents.isEmpty()) {
            throw new BadInputException("no objects passed to convert");
        }
        List<JsonObject> converted = new ArrayList<>();
        for (JsonObject object :
                documents.stream().map(document -> latest(document, invocation)).toList()) {
            refusal(object, wanted)
                    .ifPresentOrElse(cause -> invocation.remark(cause + SCHEME), () -> converted.add(object));
        }
        List<String> files = invocation.list(Flags.FILENAME);
        // Only a file that was named by itself is taken for one object.
        if (converted.size() == 1
                && documents.size() == 1
                && files.equals(List.of(documents.get(0).source()))) {
            invocation.reportTyped(converted.get(0), "");
        } else if (!invocation.printer().showsObjects()) {
            throw new BadInputException("list types are not supported by name printing: *v1.List");
        } else {
            invocation.printList(invocation.printer(), converted, JsonObject.EMPTY);
        }
        return invocation.done();
    }

    private static JsonObject latest(Manifests.Document document, Invocation invocation) {
        Trees.charge(invocation.context(), document.json(), 1500, 2);
        JsonObject object = RemovedVersions.upgrade(document.json());
        String apiVersion = object.string("apiVersion");
        String kind = object.string("kind");
        Schema schema = BuiltInApi.schemaOf(object).orElseThrow(() -> {
            boolean mayExist = apiVersion.matches("([a-z]+|[a-z.]+\\.k8s\\.io)/v\\d(alpha|beta)\\d")
                    && !RemovedVersions.isCovered(apiVersion);
            return mayExist
                    ? new NotSimulatedException("converting a " + kind + " of " + apiVersion + " is not simulated")
                    : new BadInputException("unable to decode " + GoStrings.quote(document.source()) + ": "
                            + unregistered(kind, apiVersion) + SCHEME);
        });
        Kind<?> known = BuiltInApi.groupVersions().stream()
                .filter(version -> version.name().equals(apiVersion))
                .flatMap(version -> version.resources().stream())
                .<Kind<?>>map(resource -> resource.kind())
                .filter(each -> each.name().equals(kind))
                .findFirst()
                .orElseThrow(() -> new NotSimulatedException("converting a " + kind + " is not simulated"));
        JsonObject defaulted = Decoder.decode(schema, Strategies.of(known).defaults(Decoder.decode(schema, object)));
        return kind.equals("DaemonSet")
                ? defaulted.update(
                        "metadata",
                        metadata -> metadata.update("annotations", all -> all.withDefault(TEMPLATE_GENERATION, "0")))
                : defaulted;
    }

    /** Why the object is left out, if it is. */
    private static Optional<String> refusal(JsonObject object, String wanted) {
        String apiVersion = object.string("apiVersion");
        String kind = object.string("kind");
        if (wanted.isEmpty() || wanted.equals(apiVersion)) {
            return Optional.empty();
        } else if (RemovedVersions.has(wanted, kind)) {
            throw new NotSimulatedException(
                    "converting to an earlier version than " + apiVersion + " is not simulated");
        } else if (groupOf(wanted).equals(groupOf(apiVersion))) {
            return Optional.of(unregistered(kind, wanted));
        }
        String group = groupOf(apiVersion) + ".";
        return Optional.of((group.equals(".") ? "core" : group.substring(0, group.indexOf('.'))) + "." + kind
                + " is not suitable for converting to " + GoStrings.quote(wanted));
    }

    private static String unregistered(String kind, String apiVersion) {
        return "no kind " + GoStrings.quote(kind) + " is registered for version " + GoStrings.quote(apiVersion);
    }

    private static String groupOf(String apiVersion) {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }
}
