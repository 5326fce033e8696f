package dev.kubesim.engine.kubectl.rollout;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.Writes;
import dev.kubesim.engine.kubectl.describe.Describers;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.kubectl.text.TabWriter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Collectors;

/** {@code kubectl rollout history}. */
public final class RolloutHistory implements Verb {
    private static final Flag REVISION = Flag.number("revision", 0, "Show the Pod template of this revision.");

    private static final CommandUsage USAGE = Rollouts.usage("history", "List the revisions of a workload")
            .withExamples("deployment/web", "deployment/web --revision=2")
            .with(ObjectPrinter.FLAGS)
            .with(REVISION);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        long wanted = invocation.number(REVISION);
        if (wanted < 0) {
            throw new BadInputException("revision must be a positive integer: " + wanted);
        }
        invocation.stages().forEach(Rollouts.fetch(invocation), item -> {
            if (!Rollouts.KINDS.contains(item.type())) {
                throw new BadInputException("error retrieving history for " + GoStrings.quote(item.groupKind())
                        + ", no visitor method exists for {" + item.type().group() + " " + item.kind() + "}");
            }
            NavigableMap<Long, Revision> history = Revision.historyOf(invocation, item);
            Revision chosen = history.get(wanted);
            if (wanted > 0 && chosen == null) {
                throw new BadInputException("unable to find the specified revision");
            } else if (invocation.has(ObjectPrinter.OUTPUT)) {
                (chosen == null ? history.values() : List.of(chosen))
                        .forEach(revision -> invocation.reportTyped(asObject(item, revision), ""));
            } else {
                invocation.println(ObjectPrinter.nameOf(item.json())
                        + (chosen == null
                                ? " \n" + table(history)
                                : " with revision #" + wanted + "\n" + details(item, chosen, invocation)));
            }
        });
        return invocation.done();
    }

    private static JsonObject asObject(Item workload, Revision revision) {
        return workload.type().equals(Kinds.DEPLOYMENT)
                ? revision.holder().json()
                : workload.json().with("spec", workload.spec().with("template", revision.template()));
    }

    private static String table(NavigableMap<Long, Revision> history) {
        return history.isEmpty()
                ? "No rollout history found."
                : TabWriter.description(history.values().stream()
                        .map(revision -> revision.number() + "\t"
                                + (revision.changeCause().isEmpty() ? "<none>" : revision.changeCause()) + "\n")
                        .collect(Collectors.joining("", "REVISION\tCHANGE-CAUSE\n", "")));
    }

    private static String details(Item workload, Revision revision, Invocation invocation) {
        boolean showsCause = workload.type().equals(Kinds.DEPLOYMENT)
                && !revision.changeCause().isEmpty();
        return Describers.podTemplate(
                showsCause
                        ? Writes.annotated(revision.template(), Writes.CHANGE_CAUSE, revision.changeCause())
                        : revision.template(),
                invocation.context());
    }
}
