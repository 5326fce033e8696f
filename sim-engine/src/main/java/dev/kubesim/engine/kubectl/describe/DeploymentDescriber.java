package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Resource;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Describes a Deployment and its ReplicaSets. */
final class DeploymentDescriber implements Describer {
    @Override
    public void describe(Resource deployment, Description out, Lookup lookup) {
        JsonObject spec = deployment.spec();
        JsonObject status = deployment.status();
        LabelSelector selector = LabelSelector.from(spec.get("selector"));
        out.identity(deployment)
                .time("CreationTimestamp", deployment.metadata().time("creationTimestamp"))
                .metadata(deployment)
                .field("Selector", selector)
                .field(
                        "Replicas",
                        spec.integer("replicas") + " desired | " + status.integer("updatedReplicas") + " updated | "
                                + status.integer("replicas") + " total | " + status.integer("availableReplicas")
                                + " available | " + status.integer("unavailableReplicas") + " unavailable")
                .field("StrategyType", spec.object("strategy").get("type"))
                .field("MinReadySeconds", spec.integer("minReadySeconds"));
        JsonObject rolling = spec.at("strategy", "rollingUpdate");
        if (!rolling.isEmpty()) {
            out.field(
                    "RollingUpdateStrategy",
                    rolling.get("maxUnavailable").asText() + " max unavailable, "
                            + rolling.get("maxSurge").asText() + " max surge");
        }
        PodSections.template(spec.object("template"), out);
        PodSections.conditions(deployment, out);
        List<Resource> replicaSets =
                lookup.listIfAllowed(Kinds.REPLICA_SET, deployment.namespace(), selector.toString(), "").stream()
                        .map(Resource::new)
                        .filter(replicaSet -> replicaSet.isControlledBy(deployment))
                        .sorted(Comparator.comparingLong(Resource::createdAtMillis))
                        .toList();
        List<Resource> current = replicaSets.stream()
                .filter(replicaSet -> withoutHash(replicaSet).equals(withoutHash(deployment)))
                .limit(1)
                .toList();
        out.field(
                        "OldReplicaSets",
                        summary(replicaSets.stream()
                                .filter(replicaSet -> !current.contains(replicaSet))
                                .toList()))
                .field("NewReplicaSet", summary(current));
    }

    private static JsonObject withoutHash(Resource workload) {
        return Deployment.withoutHash(workload.spec().object("template"));
    }

    private static String summary(List<Resource> replicaSets) {
        return Cells.orNone(replicaSets.stream()
                .map(replicaSet ->
                        replicaSet.name() + " (" + replicaSet.status().integer("replicas") + "/"
                                + replicaSet.spec().integer("replicas") + " replicas created)")
                .collect(Collectors.joining(", ")));
    }
}
