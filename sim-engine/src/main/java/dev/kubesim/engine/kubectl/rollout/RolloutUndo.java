package dev.kubesim.engine.kubectl.rollout;

import com.google.common.collect.Maps;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.kubectl.command.DryRun;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.describe.Describers;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** {@code kubectl rollout undo}. */
public final class RolloutUndo implements Verb {
    private static final Flag TO_REVISION =
            Flag.number("to-revision", 0, "The revision to go back to, instead of the one before.");

    private static final CommandUsage USAGE = Rollouts.usage("undo", "Go back to an earlier revision")
            .withExamples("deployment/web", "deployment/web --to-revision=2")
            .with(ObjectPrinter.FLAGS)
            .with(TO_REVISION, Flags.DRY_RUN);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        invocation
                .stages()
                .forEach(Rollouts.fetch(invocation), item -> invocation.report(item.json(), undo(invocation, item)));
        return invocation.done();
    }

    private static String undo(Invocation invocation, Item workload) {
        if (!Rollouts.KINDS.contains(workload.type())) {
            throw new BadInputException(
                    "no rollbacker has been implemented for " + GoStrings.quote(workload.groupKind()));
        }
        boolean isDeployment = workload.type().equals(Kinds.DEPLOYMENT);
        Revision revision = choose(invocation, workload);
        if (invocation.dryRun() == DryRun.CLIENT) {
            return (isDeployment ? "" : "will roll back to ")
                    + Describers.podTemplate(revision.template(), invocation.context());
        } else if (workload.spec().bool("paused")) {
            throw new BadInputException(
                    "you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again");
        } else if (revision.workloadTemplate().equals(workload.spec().object("template"))) {
            return "skipped rollback (current template already matches revision " + revision.number() + ")";
        }
        List<JsonObject> operations = new ArrayList<>(List.of(
                JsonObject.of("op", "replace", "path", "/spec/template", "value", revision.workloadTemplate())));
        if (isDeployment) {
            Map<String, Json> annotations =
                    new TreeMap<>(Maps.filterKeys(workload.annotations().toMap(), Deployment.BOOKKEEPING::contains));
            annotations.putAll(Maps.filterKeys(
                    revision.holder().annotations().toMap(), key -> !Deployment.BOOKKEEPING.contains(key)));
            operations.add(JsonObject.of("op", "add", "path", "/metadata/annotations", "value", annotations));
        }
        invocation.writes().patch(workload, PatchType.JSON, Json.of(operations));
        return "rolled back";
    }

    private static Revision choose(Invocation invocation, Item workload) {
        NavigableMap<Long, Revision> history = Revision.historyOf(invocation, workload);
        long wanted = invocation.number(TO_REVISION);
        if (wanted == 0 && history.size() < 2) {
            throw new BadInputException(
                    workload.type().equals(Kinds.DEPLOYMENT)
                            ? "no rollout history found for deployment " + GoStrings.quote(workload.name())
                            : "no last revision to roll back to");
        }
        Revision revision = history.get(wanted == 0 ? history.lowerKey(history.lastKey()) : Long.valueOf(wanted));
        if (revision == null) {
            throw new BadInputException("unable to find specified revision " + wanted + " in history");
        }
        return revision;
    }
}
