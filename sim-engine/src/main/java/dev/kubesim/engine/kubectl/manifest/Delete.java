package dev.kubesim.engine.kubectl.manifest;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.Target;
import dev.kubesim.engine.kubectl.command.Deletion;
import dev.kubesim.engine.kubectl.command.DryRun;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.RawRequest;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code kubectl delete}. */
public final class Delete implements Verb {
    private static final Flag NOW = Flag.bool("now", "The same as --grace-period=1.");
    private static final Flag IGNORE_NOT_FOUND = Flag.bool("ignore-not-found", "Succeed if there is no such object.");
    private static final Flag INTERACTIVE = Flag.bool("interactive,i", "List the objects and ask first.");
    private static final Flag FORMAT = Flag.text("output,o", "With name, print only type/name.");
    private static final Flag RAW = Flag.text("raw", "Send a DELETE to this path.");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "delete",
                    "(TYPE (NAME... | -l SELECTOR | --all) | TYPE/NAME... | -f FILE)",
                    "Delete objects, and wait until they are gone")
            .withExamples("pod web", "-f web.yaml", "pods,services -l app=web", "pod web --force")
            .with(Flags.FILES)
            .with(Deletion.FLAGS)
            .with(
                    NOW,
                    IGNORE_NOT_FOUND,
                    INTERACTIVE,
                    FORMAT,
                    RAW,
                    Deletion.FORCE,
                    Deletion.WAIT.byDefault("true"),
                    Flags.SELECTOR,
                    Flags.FIELD_SELECTOR,
                    Flags.ALL,
                    Flags.ALL_NAMESPACES,
                    Flags.DRY_RUN);

    /** It waits for a yes to the objects that are to be confirmed, or else for the deleted ones to go. */
    @Stored("kubectl-delete")
    record Phase(List<JsonObject> toConfirm, List<Target> going) {}

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        Phase phase = invocation.state(Phase.class).orElse(null);
        if (phase != null) {
            return phase.toConfirm().isEmpty() ? await(invocation, phase) : confirm(invocation, phase);
        } else if (invocation.has(RAW)) {
            return RawRequest.run(invocation, "DELETE", invocation.text(RAW));
        }
        checkFlags(invocation);
        Selection selection = Selection.of(invocation, invocation.operands());
        List<Item> items = Stream.concat(selection.named().stream(), selection.fetchListed().stream())
                .toList();
        if (items.isEmpty() && invocation.errors().isEmpty()) {
            invocation.println("No resources found");
        } else if (invocation.isOn(INTERACTIVE) && !items.isEmpty()) {
            invocation.println("You are about to delete the following " + items.size() + " resource(s):");
            items.forEach(item -> invocation.println(ObjectPrinter.nameOf(item.json())));
            invocation.context().stdout().print("Do you want to continue? (y/N): ");
            return confirm(
                    invocation,
                    new Phase(
                            items.stream()
                                    .map(item -> item.type().newObject(item.key()))
                                    .toList(),
                            List.of()));
        }
        return delete(invocation, items);
    }

    private static void checkFlags(Invocation invocation) {
        if (invocation.has(FORMAT) && !invocation.text(FORMAT).equals("name")) {
            throw new BadInputException(
                    "unexpected -o output mode: " + invocation.text(FORMAT) + ". We only support '-o name'");
        } else if (invocation.isOn(NOW) && invocation.has(Deletion.GRACE_PERIOD)) {
            throw new BadInputException("--now and --grace-period cannot be specified together");
        } else if (invocation.isOn(Deletion.FORCE) && graceSeconds(invocation) > 0) {
            throw new BadInputException("--force and --grace-period greater than 0 cannot be specified together");
        } else if (invocation.isOn(Deletion.FORCE)) {
            invocation.remark(
                    "Warning: Immediate deletion does not wait for confirmation that the running resource has been terminated. The resource may continue to run on the cluster indefinitely.");
        }
    }

    /** Only --force gives zero: without it, a grace period of zero is taken as one second. */
    private static long graceSeconds(Invocation invocation) {
        long seconds = invocation.isOn(NOW) ? 1 : invocation.number(Deletion.GRACE_PERIOD);
        return invocation.isOn(Deletion.FORCE) ? Math.max(0, seconds) : seconds == 0 ? 1 : seconds;
    }

    private static Step confirm(Invocation invocation, Phase phase) {
        Optional<String> answer = invocation.context().stdin().readLine();
        if (answer.isEmpty() && !invocation.context().stdin().isAtEnd()) {
            return Step.await(Wait.input(0, Wait.Need.LINE), phase);
        } else if (!answer.orElse("").strip().equalsIgnoreCase("y")) {
            invocation.println("deletion is cancelled");
            return invocation.done();
        }
        return delete(
                invocation, phase.toConfirm().stream().map(invocation::itemOf).toList());
    }

    private static Step delete(Invocation invocation, List<Item> items) {
        JsonObject options = Deletion.options(invocation, graceSeconds(invocation));
        boolean forgiving = invocation.has(IGNORE_NOT_FOUND)
                ? invocation.isOn(IGNORE_NOT_FOUND)
                : invocation.isOn(Flags.ALL) || invocation.has(Flags.SELECTOR) || invocation.has(Flags.FIELD_SELECTOR);
        if (invocation.hasExplicitNamespace()
                && items.stream().anyMatch(item -> !item.type().isNamespaced())) {
            invocation.remark("Warning: deleting cluster-scoped resources, not scoped to the provided namespace");
        }
        List<Json> going = invocation.stages().collect(items, (item, results) -> {
            try {
                results.add(Deletion.delete(invocation, item, options).toJson());
                String operation = invocation.isOn(Deletion.FORCE) ? "force deleted" : "deleted";
                invocation.println(
                        invocation.has(FORMAT)
                                ? ObjectPrinter.nameOf(item.json())
                                : Deletion.message(invocation, item, operation));
            } catch (ApiException e) {
                if (!e.isNotFound() || !forgiving) {
                    throw Failure.during("deleting", item.source(), e);
                }
            }
        });
        boolean waits = invocation.isOn(Deletion.WAIT)
                && invocation.dryRun() == DryRun.NONE
                && invocation.errors().isEmpty();
        return await(
                invocation,
                new Phase(
                        List.of(), waits ? going.stream().map(Target::fromJson).toList() : List.of()));
    }

    private static Step await(Invocation invocation, Phase phase) {
        List<Target> going;
        try {
            going = Deletion.remaining(invocation, phase.going());
        } catch (ApiException mayDeleteButNotRead) {
            return invocation.done();
        }
        return going.isEmpty()
                ? invocation.done()
                : Deletion.await(invocation, going.get(0), new Phase(List.of(), going));
    }
}
