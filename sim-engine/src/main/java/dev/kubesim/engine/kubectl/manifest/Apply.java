package dev.kubesim.engine.kubectl.manifest;

import com.google.common.collect.Lists;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.Target;
import dev.kubesim.engine.kubectl.command.Deletion;
import dev.kubesim.engine.kubectl.command.DryRun;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.Unavailable;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.Writes;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** {@code kubectl apply}. */
public final class Apply implements Verb {
    private static final Flag FORCE =
            Flag.bool("force", "If the change is refused, delete the object and create it anew.");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "apply", "(-f FILE | -k FOLDER)", "Create or update objects so that they match their manifests")
            .withExamples(
                    "-f web.yaml",
                    "-f manifests/ -R",
                    "-k overlays/prod",
                    "-f web.yaml --server-side",
                    "-f manifests/ --prune -l app=web")
            .with(Flags.FILES)
            .with(Flags.writing(Applier.CLIENT_SIDE_MANAGER))
            .with(Deletion.FLAGS)
            .with(Applier.FLAGS)
            .with(Pruner.FLAGS)
            .with(
                    FORCE,
                    Applier.OVERWRITE,
                    Deletion.WAIT,
                    Flags.SELECTOR,
                    Flags.ALL,
                    Flags.VALIDATE,
                    Flags.RECORD,
                    Flags.SUBRESOURCE,
                    Flag.bool(
                                    "openapi-patch",
                                    "Work out patches from the server's schema, which here is also the client's.")
                            .byDefault("true"));

    private static final List<Verb> SUBCOMMANDS = List.of(
            new Unavailable("edit-last-applied", "use view-last-applied and set-last-applied"),
            new SetLastApplied(),
            new ViewLastApplied());

    @Override
    public List<Class<?>> states() {
        return List.of(Recreation.class);
    }

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public List<Verb> subcommands() {
        return SUBCOMMANDS;
    }

    @Override
    public Step run(Invocation invocation) {
        Optional<Recreation> resumed = invocation.state(Recreation.class);
        if (resumed.isPresent()) {
            return resumed.get().proceed(invocation, "configured");
        }
        checkFlags(invocation);
        List<Item> manifests = Manifests.read(invocation);
        if (manifests.isEmpty() && invocation.errors().isEmpty()) {
            throw new BadInputException("no objects passed to apply");
        }
        List<JsonObject> outcomes = JsonArray.copyOf(invocation
                        .stages()
                        .collect(manifests, (manifest, results) -> results.add(apply(invocation, manifest))))
                .view(Function.identity());
        List<JsonObject> refused =
                outcomes.stream().filter(outcome -> outcome.has("going")).toList();
        List<Target> going =
                new ArrayList<>(Lists.transform(refused, outcome -> Target.fromJson(outcome.get("going"))));
        List<JsonObject> replacements =
                refused.stream().map(outcome -> outcome.object("replacement")).toList();
        show(
                invocation,
                outcomes.stream()
                        .filter(outcome -> outcome.has("shown"))
                        .map(outcome -> outcome.object("shown"))
                        .toList());
        if (invocation.isOn(Pruner.PRUNE) && invocation.errors().isEmpty()) {
            going.addAll(prune(invocation, manifests));
        }
        return new Recreation(going, replacements, !invocation.errors().isEmpty()).proceed(invocation, "configured");
    }

    /** Gives the object that is to be {@code shown}, or the one that is {@code going} and its {@code replacement}. */
    private static JsonObject apply(Invocation invocation, Item manifest) {
        try {
            Applier.Result result = new Applier(invocation).apply(manifest);
            if (invocation.printer().showsObjects()) {
                return JsonObject.of("shown", result.object());
            }
            invocation.report(result.object(), result.operation());
            return JsonObject.EMPTY;
        } catch (Applier.Refusal refusal) {
            if (!invocation.isOn(FORCE) || !refusal.mayPassOnANewObject()) {
                throw refusal.reported();
            }
            Target going = Deletion.delete(
                    invocation, manifest, Deletion.options(invocation, invocation.number(Deletion.GRACE_PERIOD)));
            return JsonObject.of("going", going.toJson(), "replacement", Writes.withLastApplied(manifest.json()));
        }
    }

    private static void checkFlags(Invocation invocation) {
        invocation.requireNoOperands();
        Applier.checkFlags(invocation);
        boolean serverSide = invocation.isOn(Applier.SERVER_SIDE);
        if (serverSide && invocation.dryRun() == DryRun.CLIENT) {
            throw new BadInputException(
                    "--dry-run=client doesn't work with --server-side (did you mean --dry-run=server instead?)");
        } else if (invocation.isOn(FORCE) && (serverSide || invocation.isOn(Pruner.PRUNE))) {
            throw new BadInputException("--force cannot be used with " + (serverSide ? "--server-side" : "--prune"));
        } else if (invocation.isOn(FORCE) && invocation.dryRun() == DryRun.SERVER) {
            throw new BadInputException("--dry-run=server cannot be used with --force");
        } else if (invocation.has(Flags.SUBRESOURCE) && !serverSide) {
            throw new BadInputException("--subresource can only be specified for --server-side");
        } else if (invocation.isOn(Flags.ALL) && invocation.has(Flags.SELECTOR)) {
            throw new BadInputException("cannot set --all and --selector at the same time");
        } else if (invocation.isOn(Pruner.PRUNE)
                && !invocation.isOn(Flags.ALL)
                && invocation.text(Flags.SELECTOR).isEmpty()) {
            throw new BadInputException(
                    "all resources selected for prune without explicitly passing --all. To prune all resources, pass the --all flag. If you did not mean to prune all resources, specify a label selector");
        }
    }

    private static void show(Invocation invocation, List<JsonObject> results) {
        if (invocation.printer().showsObjects() && results.size() == 1) {
            invocation.report(results.get(0), "");
        } else if (invocation.printer().showsObjects() && !results.isEmpty()) {
            invocation.printList(invocation.printer(), results, JsonObject.EMPTY);
        }
    }

    private static List<Target> prune(Invocation invocation, List<Item> manifests) {

        JsonObject options = Deletion.options(invocation, invocation.number(Deletion.GRACE_PERIOD));
        List<Json> pruned = invocation.stages().run(Pruner.leftOver(invocation, manifests), (item, results) -> {
            results.add(Deletion.delete(invocation, item, options).toJson());
            invocation.report(item.json(), "pruned");
        });
        return invocation.isOn(Deletion.WAIT) && invocation.dryRun() == DryRun.NONE
                ? Lists.transform(pruned, Target::fromJson)
                : List.of();
    }
}
