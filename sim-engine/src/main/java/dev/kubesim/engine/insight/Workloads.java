package dev.kubesim.engine.insight;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** What each kind of workload wants, against what it has. */
final class Workloads {
    static final List<Kind<Resource>> KINDS = List.of(
            Kinds.DEPLOYMENT,
            Kinds.STATEFUL_SET,
            Kinds.DAEMON_SET,
            Kinds.REPLICA_SET,
            Kinds.REPLICATION_CONTROLLER,
            Kinds.JOB,
            Kinds.CRON_JOB);

    /** For a Job, {@code ready} counts the Pods that have succeeded; for a CronJob all count its active Jobs. */
    record Counts(int desired, int current, int ready, int updated) {}

    private Workloads() {}

    static Counts counts(Resource workload) {
        JsonObject status = workload.status();
        int replicas = status.integer("replicas");
        int active = status.array("active").size();
        return switch (workload.kind()) {
            case "DaemonSet" ->
                new Counts(
                        status.integer("desiredNumberScheduled"),
                        status.integer("currentNumberScheduled"),
                        status.integer("numberReady"),
                        status.integer("updatedNumberScheduled"));
            case "Job" ->
                new Counts(
                        workload.spec().integer("completions", 1),
                        status.integer("active"),
                        status.integer("succeeded"),
                        status.integer("active"));
            case "CronJob" -> new Counts(active, active, active, active);
            case "Deployment", "StatefulSet" ->
                new Counts(
                        workload.spec().integer("replicas"),
                        replicas,
                        status.integer("readyReplicas"),
                        status.integer("updatedReplicas"));
            default ->
                new Counts(workload.spec().integer("replicas"), replicas, status.integer("readyReplicas"), replicas);
        };
    }

    static JsonObject toJson(Resource workload) {
        Counts counts = counts(workload);
        return Overview.named(workload)
                .withAll(JsonObject.of(
                        "kind",
                        workload.kind(),
                        "desired",
                        counts.desired(),
                        "current",
                        counts.current(),
                        "ready",
                        counts.ready(),
                        "updated",
                        counts.updated()))
                .withUnlessEmpty("failed", workload.isConditionTrue("Failed"));
    }
}
