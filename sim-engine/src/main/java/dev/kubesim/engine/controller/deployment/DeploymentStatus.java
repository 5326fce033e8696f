package dev.kubesim.engine.controller.deployment;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ReplicaSet;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Timestamps;
import java.util.Optional;
import java.util.stream.Stream;

/** Gathers a Deployment's status and revision through one pass, and writes them once. */
final class DeploymentStatus {
    private static final String PROGRESSING = "Progressing";
    private static final String REPLICA_FAILURE = "ReplicaFailure";
    private static final String COMPLETE = "NewReplicaSetAvailable";
    private static final String TIMED_OUT = "ProgressDeadlineExceeded";
    private static final String PAUSED = "DeploymentPaused";

    private final Rollout rollout;
    private final Deployment deployment;
    private final Api api;
    private JsonObject status;
    private JsonObject annotations;

    DeploymentStatus(Rollout rollout, Deployment deployment, Api api) {
        this.rollout = rollout;
        this.deployment = deployment;
        this.api = api;
        this.status = deployment.status();
        this.annotations = deployment.annotations();
    }

    /** The deadline does not run during a pause, and starts anew after it. */
    void notePause() {
        if (!deployment.hasProgressDeadline() || progressReason().equals(TIMED_OUT)) {
            return;
        }
        if (deployment.isPaused()) {
            set(Condition.of(PROGRESSING, "Unknown", PAUSED, "Deployment is paused"));
        } else if (progressReason().equals(PAUSED)) {
            set(Condition.of(PROGRESSING, "Unknown", "DeploymentResumed", "Deployment is resumed"));
        }
    }

    void noteNewSetFound(ReplicaSet set) {
        annotations = annotations.with(Deployment.REVISION, Long.toString(set.revision()));
        if (find(PROGRESSING).isEmpty()) {
            setProgress(true, "FoundNewReplicaSet", "Found new replica set \"" + set.name() + "\"");
        }
    }

    /** Written at once, as in Kubernetes, so that a watcher sees the rollout begin. */
    void noteNewSetCreated(ReplicaSet set) {
        annotations = annotations.with(Deployment.REVISION, Long.toString(set.revision()));
        setProgress(true, "NewReplicaSetCreated", "Created new replica set \"" + set.name() + "\"");
        write();
    }

    void noteCreationFailed(String name, ApiException refusal) {
        if (refusal.reason().equals("AlreadyExists")) {
            int collisions = status.integer("collisionCount") + 1;
            status = status.with("collisionCount", collisions);
            rollout.decide(
                    "The name " + name + " is taken by another ReplicaSet, so the template is hashed again",
                    JsonObject.of("collisionCount", collisions));
        } else {
            String message = "Failed to create new replica set \"" + name + "\": " + refusal.getMessage();
            setProgress(false, "ReplicaSetCreateError", message);
            api.recordWarning(deployment, "ReplicaSetCreateError", message);
        }
        write();
    }

    void writeCounts() {
        count();
        write();
    }

    Outcome writeProgress() {
        count();
        if (!deployment.hasProgressDeadline()) {
            status = Condition.removeFrom(status, PROGRESSING);
        } else if (oldReplicas(status) != 0 || !progressReason().equals(COMPLETE)) {
            judgeProgress();
        }
        Stream.concat(rollout.newSet().stream(), rollout.oldSets().stream())
                .flatMap(set -> set.condition(REPLICA_FAILURE).stream())
                .findFirst()
                .ifPresentOrElse(this::set, () -> status = Condition.removeFrom(status, REPLICA_FAILURE));
        write();
        return Outcome.requeueAt(deadlineMillis());
    }

    boolean isComplete() {
        return Stream.of("replicas", "updatedReplicas", "availableReplicas")
                .allMatch(field -> status.integer(field) == deployment.replicas());
    }

    private void count() {
        int available = rollout.sum(ReplicaSet::availableReplicas);
        status = status.with("observedGeneration", deployment.generation())
                .withUnlessEmpty("replicas", rollout.sum(ReplicaSet::actualReplicas))
                .withUnlessEmpty(
                        "updatedReplicas",
                        rollout.newSet().map(ReplicaSet::actualReplicas).orElse(0))
                .withUnlessEmpty("readyReplicas", rollout.sum(ReplicaSet::readyReplicas))
                .withUnlessEmpty("availableReplicas", available)
                .withUnlessEmpty("unavailableReplicas", Math.max(0, rollout.sum(ReplicaSet::replicas) - available));
        set(
                available >= deployment.minAvailable()
                        ? Condition.of(
                                "Available", true, "MinimumReplicasAvailable", "Deployment has minimum availability.")
                        : Condition.of(
                                "Available",
                                false,
                                "MinimumReplicasUnavailable",
                                "Deployment does not have minimum availability."));
    }

    private void judgeProgress() {
        String subject = rollout.newSet()
                .map(set -> "ReplicaSet \"" + set.name() + "\"")
                .orElse("Deployment \"" + deployment.name() + "\"");
        JsonObject counts = JsonObject.of("updated", status.integer("updatedReplicas"));
        if (isComplete()) {
            setProgress(true, COMPLETE, subject + " has successfully progressed.");
            rollout.decide("The rollout is complete: every Pod is updated and available", counts);
        } else if (hasAdvancedSince(deployment.status())) {
            replace(Condition.of(PROGRESSING, true, "ReplicaSetUpdated", subject + " is progressing."));
        } else if (deadlineMillis() <= api.now()) {
            setProgress(false, TIMED_OUT, subject + " has timed out progressing.");
            rollout.decide(
                    "The rollout has made no progress for " + deployment.progressDeadlineSeconds()
                            + " s. It is reported as failed, but nothing is rolled back",
                    counts);
        }
    }

    private boolean hasAdvancedSince(JsonObject before) {
        return oldReplicas(status) < oldReplicas(before)
                || Stream.of("updatedReplicas", "readyReplicas", "availableReplicas")
                        .anyMatch(field -> status.integer(field) > before.integer(field));
    }

    private static int oldReplicas(JsonObject status) {
        return status.integer("replicas") - status.integer("updatedReplicas");
    }

    /** Kubernetes looks again one second after the deadline. */
    private long deadlineMillis() {
        return find(PROGRESSING)
                .filter(progress -> !progress.reason().equals(COMPLETE)
                        && !progress.reason().equals(TIMED_OUT))
                .map(progress -> progress.json().time("lastUpdateTime").orElse(0)
                        + (deployment.progressDeadlineSeconds() + 1L) * 1000)
                .orElse(Long.MAX_VALUE);
    }

    private String progressReason() {
        return find(PROGRESSING).map(Condition::reason).orElse("");
    }

    private Optional<Condition> find(String type) {
        return new Resource(JsonObject.of("status", status)).condition(type);
    }

    private void setProgress(boolean holds, String reason, String message) {
        if (deployment.hasProgressDeadline()) {
            set(Condition.of(PROGRESSING, holds, reason, message));
        }
    }

    private void set(Condition condition) {
        if (find(condition.type())
                .filter(old ->
                        old.status().equals(condition.status()) && old.reason().equals(condition.reason()))
                .isEmpty()) {
            replace(condition);
        }
    }

    /** A Deployment's changed condition moves to the end of the list. */
    private void replace(Condition condition) {
        long since = find(condition.type())
                .filter(old -> old.status().equals(condition.status()))
                .map(Condition::lastTransitionMillis)
                .orElse(api.now());
        status = new Condition(condition.json().with("lastUpdateTime", Timestamps.format(api.now())))
                .setIn(Condition.removeFrom(status, condition.type()), since);
    }

    /** The revision annotation goes through the status subresource, where it does not raise the generation. */
    private void write() {
        Deployment latest = api.find(Deployment.KIND, deployment.key()).orElse(deployment);
        JsonObject changed = Metadata.withAnnotations(latest, annotations).with("status", status);
        if (!changed.equals(latest.json())) {
            api.updateSubresource(Deployment.KIND, "status", changed);
        }
    }
}
