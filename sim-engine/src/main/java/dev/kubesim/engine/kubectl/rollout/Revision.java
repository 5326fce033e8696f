package dev.kubesim.engine.kubectl.rollout;

import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Writes;
import dev.kubesim.engine.model.ControllerRevision;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ReplicaSet;
import dev.kubesim.engine.model.Resource;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * One entry in a workload's history.
 *
 * @param holder the ReplicaSet or ControllerRevision that keeps it
 */
record Revision(long number, JsonObject template, Resource holder) {
    /** By number, so the last is the current one. */
    static NavigableMap<Long, Revision> historyOf(Invocation invocation, Item workload) {
        boolean isDeployment = workload.type().equals(Kinds.DEPLOYMENT);
        String selector = LabelSelector.from(workload.spec().get("selector")).toString();
        NavigableMap<Long, Revision> history = new TreeMap<>();
        invocation
                .client()
                .list(isDeployment ? Kinds.REPLICA_SET : Kinds.CONTROLLER_REVISION, workload.namespace(), selector, "")
                .stream()
                .map(Resource::new)
                .filter(holder -> holder.isControlledBy(workload))
                .map(holder -> isDeployment
                        ? new Revision(
                                new ReplicaSet(holder.json()).revision(),
                                holder.spec().object("template"),
                                holder)
                        : new Revision(
                                new ControllerRevision(holder.json()).number(),
                                new ControllerRevision(holder.json()).template(),
                                holder))
                .filter(revision -> revision.number > 0)
                .forEach(revision -> history.put(revision.number, revision));
        return history;
    }

    String changeCause() {
        return holder.annotations().string(Writes.CHANGE_CAUSE);
    }

    /** The template as the workload had it, without the label that the ReplicaSet adds. */
    JsonObject workloadTemplate() {
        return Deployment.withoutHash(template);
    }
}
