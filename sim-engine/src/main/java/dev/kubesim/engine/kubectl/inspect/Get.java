package dev.kubesim.engine.kubectl.inspect;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.RawRequest;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code kubectl get}. */
public final class Get implements Verb {
    static final Flag WATCH = Flag.bool("watch,w", "Go on printing as the objects change.");
    static final Flag WATCH_ONLY = Flag.bool("watch-only", "Print only the changes, not what is there now.");
    private static final Flag IGNORE_NOT_FOUND =
            Flag.bool("ignore-not-found", "Say nothing, and succeed, if there is no such object.");
    private static final Flag RAW = Flag.text("raw", "Print the server's answer for this path, as it is.");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "get", "(TYPE [NAME...] | TYPE/NAME... | -f FILE)", "List objects, or show one")
            .withExamples(
                    "pods -o wide",
                    "deployment web -o yaml",
                    "pods -l app=web --watch",
                    "pods -o jsonpath='{.items[*].metadata.name}'",
                    "all -n shop")
            .with(Flags.FILES)
            .with(ObjectPrinter.FLAGS)
            .with(GetOutput.FLAGS)
            .with(
                    WATCH,
                    WATCH_ONLY,
                    IGNORE_NOT_FOUND,
                    RAW,
                    Flags.SELECTOR,
                    Flags.FIELD_SELECTOR,
                    Flags.ALL_NAMESPACES,
                    Flags.SUBRESOURCE,
                    Flags.CHUNK_SIZE);

    @Override
    public List<Class<?>> states() {
        return ImmutableList.<Class<?>>builder()
                .add(GetWatch.class)
                .addAll(RawRequest.STATES)
                .build();
    }

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        if (invocation.has(RAW)) {
            return raw(invocation);
        }
        GetOutput output = new GetOutput(invocation);
        Optional<GetWatch> watching = invocation.state(GetWatch.class);
        if (watching.isPresent()) {
            return watching.get().follow(invocation, output);
        } else if (invocation.operands().isEmpty() && !Manifests.areGiven(invocation)) {
            invocation.remark(
                    "You must specify the type of resource to get. Use \"kubectl api-resources\" for a complete list of supported resources.\n");
            throw invocation.usageError(
                    "Required resource not specified.\nUse \"kubectl explain <resource>\" for a detailed description of that resource (e.g. kubectl explain pods).");
        }
        Selection selection = Selection.listing(invocation, invocation.operands());
        if (invocation.isOn(WATCH) || invocation.isOn(WATCH_ONLY)) {
            return GetWatch.start(invocation, selection, output);
        }
        List<GetOutput.Answer> answers = fetch(invocation, selection, output);
        boolean quiet = invocation.isOn(IGNORE_NOT_FOUND);
        if (output.isForPeople()) {
            if (!output.printTables(answers) && !quiet && invocation.errors().isEmpty()) {
                selection.remarkOnNothing();
            }
        } else {
            List<JsonObject> objects = answers.stream()
                    .flatMap(answer -> answer.objects().stream())
                    .toList();
            if (!objects.isEmpty() || (!quiet && !selection.isSingle())) {
                output.printObjects(objects, selection.isSingle());
            }
        }
        return invocation.done();
    }

    private static List<GetOutput.Answer> fetch(Invocation invocation, Selection selection, GetOutput output) {
        List<Item> answers = new ArrayList<>(invocation.stages().items(selection.named(), (item, found) -> {
            try {
                found.accept(item.with(invocation.client().send(output.asking(selection.request(item)))));
            } catch (ApiException e) {
                if (!e.isNotFound() || !invocation.isOn(IGNORE_NOT_FOUND)) {
                    throw e;
                }
            }
        }));
        answers.addAll(invocation.stages().items(selection.listed(), (type, found) -> {
            if (invocation.has(Flags.SUBRESOURCE)) {
                subresources(invocation, selection, type, output).forEach(found);
            } else {
                found.accept(new Item(type, "", selection.list(type, output.asking(selection.request(type)))));
            }
        }));
        return Lists.transform(answers, answer -> new GetOutput.Answer(answer.type(), answer.json()));
    }

    private static List<Item> subresources(
            Invocation invocation, Selection selection, ApiResource type, GetOutput output) {
        return Client.itemsOf(type.kind(), selection.list(type, selection.request(type))).stream()
                .map(object -> output.asking(selection.request(new Item(type, "", object))))
                .map(request -> new Item(type, "", invocation.client().send(request)))
                .toList();
    }

    private static Step raw(Invocation invocation) {
        if (!invocation.operands().isEmpty()) {
            throw new BadInputException("arguments may not be passed when --raw is specified");
        } else if (invocation.isOn(WATCH) || invocation.isOn(WATCH_ONLY) || invocation.has(Flags.SELECTOR)) {
            throw new BadInputException(
                    "--raw may not be specified with other flags that filter the server request or alter the output");
        } else if (invocation.has(ObjectPrinter.OUTPUT)) {
            throw new BadInputException("--raw and --output are mutually exclusive");
        }
        return RawRequest.run(invocation, "GET", invocation.text(RAW));
    }
}
