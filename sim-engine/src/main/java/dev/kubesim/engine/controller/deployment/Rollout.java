package dev.kubesim.engine.controller.deployment;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.controller.workload.Ownership;
import dev.kubesim.engine.controller.workload.PodControl;
import dev.kubesim.engine.controller.workload.TemplateHash;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.ReplicaSet;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** A Deployment and its ReplicaSets during one pass, kept up to date with what the pass writes. */
final class Rollout {
    static final Comparator<ReplicaSet> OLDEST_FIRST = Comparator.comparingLong(ReplicaSet::createdAtMillis)
            // Timestamps count whole seconds, and a paused clock makes many ReplicaSets in one.
            .thenComparingLong(ReplicaSet::revision)
            .thenComparing(ReplicaSet::name);

    private static final int MAX_NAME_LENGTH = 253;

    private final Deployment deployment;
    private final Api api;
    private final List<ReplicaSet> sets;
    private final DeploymentStatus status;
    private String newSetName;

    Rollout(Deployment deployment, Api api) {
        this.deployment = deployment;
        this.api = api;
        this.sets = new ArrayList<>(Ownership.claim(deployment, ReplicaSet.KIND, api));
        this.sets.sort(OLDEST_FIRST);
        JsonObject template = new ReplicaSet(deployment.json()).templateWithoutHash();
        this.newSetName = sets.stream()
                .filter(set -> set.templateWithoutHash().equals(template))
                .map(ReplicaSet::name)
                .findFirst()
                .orElse("");
        this.status = new DeploymentStatus(this, deployment, api);
    }

    Deployment deployment() {
        return deployment;
    }

    DeploymentStatus status() {
        return status;
    }

    /** Oldest first. */
    List<ReplicaSet> sets() {
        return List.copyOf(sets);
    }

    /** The one that has the Deployment's present template. */
    Optional<ReplicaSet> newSet() {
        return sets.stream().filter(set -> set.name().equals(newSetName)).findFirst();
    }

    List<ReplicaSet> oldSets() {
        return sets.stream().filter(set -> !set.name().equals(newSetName)).toList();
    }

    int sum(ToIntFunction<ReplicaSet> count) {
        return Ints.saturatedCast(sets.stream().mapToLong(count::applyAsInt).sum());
    }

    List<Pod> podsOf(ReplicaSet set) {
        return api.ownedBy(set, Kinds.POD);
    }

    /** Whether spec.replicas has changed since the ReplicaSets that have Pods were last sized. */
    boolean isScalingEvent() {
        return sets.stream()
                .filter(set -> set.replicas() > 0)
                .anyMatch(set ->
                        SetAnnotations.desiredReplicas(set).orElse(deployment.replicas()) != deployment.replicas());
    }

    /** A template that comes back, as after an undo, takes the next revision number. */
    void refreshNewSet() {
        newSet().ifPresent(set -> {
            JsonObject annotations = SetAnnotations.ofNewSet(deployment, set.annotations(), nextRevision());
            ReplicaSet refreshed = write(
                    set,
                    Metadata.withAnnotations(set, annotations)
                            .update(
                                    "spec",
                                    spec -> spec.withUnlessEmpty("minReadySeconds", deployment.minReadySeconds())));
            if (refreshed.revision() != set.revision()) {
                decide(
                        "Reused ReplicaSet " + set.name() + " as revision " + refreshed.revision()
                                + ": it already has this template",
                        JsonObject.of("replicaSet", set.name(), "revision", refreshed.revision()));
            }
            status.noteNewSetFound(refreshed);
        });
    }

    ReplicaSet createNewSet(int replicas, String why) {
        String hash = TemplateHash.of(deployment.template(), deployment.status().integer("collisionCount"));
        String name = Texts.truncate(deployment.name(), MAX_NAME_LENGTH - 1 - hash.length(), "") + "-" + hash;
        ReplicaSet created;
        try {
            created = api.create(ReplicaSet.KIND, newSetNamed(name, hash, replicas));
        } catch (ApiException refusal) {
            status.noteCreationFailed(name, refusal);
            throw refusal;
        }
        sets.add(created);
        newSetName = name;
        if (replicas > 0) {
            api.recordNormal(
                    deployment, "ScalingReplicaSet", "Scaled up replica set " + name + " from 0 to " + replicas);
        }
        decide(
                "Created ReplicaSet " + name + " for revision " + created.revision() + " with "
                        + PodControl.count(replicas) + ": " + why,
                JsonObject.of("replicaSet", name, "revision", created.revision(), "from", 0, "to", replicas));
        status.noteNewSetCreated(created);
        return created;
    }

    private JsonObject newSetNamed(String name, String hash, int replicas) {
        JsonObject hashLabel = JsonObject.of(Deployment.TEMPLATE_HASH, hash);
        JsonObject template = PodControl.labelled(deployment.template(), hashLabel);
        JsonObject annotations = SetAnnotations.ofNewSet(deployment, JsonObject.EMPTY, nextRevision());
        JsonObject selector =
                deployment.spec().object("selector").update("matchLabels", labels -> labels.withAll(hashLabel));
        return ReplicaSet.KIND
                .newObject(Metadata.controlledBy(deployment)
                        .with("name", name)
                        .with("labels", template.at("metadata", "labels"))
                        .with("annotations", SetAnnotations.sizedFor(deployment, annotations)))
                .with(
                        "spec",
                        JsonObject.of("replicas", replicas, "selector", selector, "template", template)
                                .withUnlessEmpty("minReadySeconds", deployment.minReadySeconds()));
    }

    void scale(ReplicaSet set, int replicas, String why) {
        write(
                set,
                Metadata.withAnnotations(set, SetAnnotations.sizedFor(deployment, set.annotations()))
                        .update("spec", spec -> spec.with("replicas", replicas)));
        if (replicas != set.replicas()) {
            String message = "Scaled " + (replicas > set.replicas() ? "up" : "down") + " replica set " + set.name()
                    + " from " + set.replicas() + " to " + replicas;
            api.recordNormal(deployment, "ScalingReplicaSet", message);
            decide(
                    message + ": " + why,
                    JsonObject.of("replicaSet", set.name(), "from", set.replicas(), "to", replicas));
        }
    }

    /** Deletes the empty ReplicaSets that are beyond revisionHistoryLimit, lowest revision first. */
    void trimHistory() {
        int limit = deployment.spec().integer("revisionHistoryLimit", Integer.MAX_VALUE);
        List<ReplicaSet> history = oldSets().stream()
                .filter(set -> !set.isTerminating())
                .sorted(Comparator.comparingLong(ReplicaSet::revision))
                .toList();
        for (ReplicaSet set : history.subList(0, Math.max(0, history.size() - limit))) {
            if (set.replicas() == 0 && set.actualReplicas() == 0 && set.isObserved()) {
                api.delete(ReplicaSet.KIND, set);
                decide(
                        "Deleted ReplicaSet " + set.name() + " (revision " + set.revision()
                                + "): revisionHistoryLimit is " + limit,
                        JsonObject.of("replicaSet", set.name(), "revisionHistoryLimit", limit));
            }
        }
    }

    private long nextRevision() {
        return oldSets().stream().mapToLong(ReplicaSet::revision).max().orElse(0) + 1;
    }

    private ReplicaSet write(ReplicaSet set, JsonObject changed) {
        if (changed.equals(set.json())) {
            return set;
        }
        ReplicaSet written = api.update(ReplicaSet.KIND, changed);
        sets.replaceAll(other -> other.name().equals(set.name()) ? written : other);
        return written;
    }

    void decide(String message, JsonObject data) {
        api.decide(
                deployment,
                message,
                data.with("replicas", deployment.replicas())
                        .with("maxSurge", deployment.maxSurge())
                        .with("maxUnavailable", deployment.maxUnavailable())
                        .with("available", sum(ReplicaSet::availableReplicas)));
    }
}
