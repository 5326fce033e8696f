package dev.kubesim.engine.controller.statefulset;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.workload.Availability;
import dev.kubesim.engine.controller.workload.Ownership;
import dev.kubesim.engine.controller.workload.Revisions;
import dev.kubesim.engine.model.ControllerRevision;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.StatefulSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One pass over a StatefulSet: fill the gaps upwards, remove the surplus downwards, then update downwards. */
final class Ordinals {
    /** The most Pods that one pass creates under the Parallel policy. */
    private static final int BURST = 500;

    private final StatefulSet set;
    private final Api api;
    private final StatefulPods control;
    private final Availability availability;
    private final Revisions revisions;
    private final ControllerRevision current;
    private final NavigableMap<Integer, Pod> pods = new TreeMap<>();

    Ordinals(StatefulSet set, Api api) {
        this.set = set;
        this.api = api;
        this.control = new StatefulPods(set, api);
        this.availability = Availability.of(set, api);
        this.revisions = new Revisions(set, "controller.kubernetes.io/hash", api);
        this.current = revisions.namedOrLatest(set.status().string("currentRevision"));
        readPods();
    }

    private void readPods() {
        pods.clear();
        Ownership.claim(set, Kinds.POD, pod -> set.ordinalOf(pod.name()) >= 0, api)
                .forEach(pod -> pods.put(set.ordinalOf(pod.name()), pod));
    }

    Outcome sync() {
        try {
            pods.values().forEach(control::keepIdentityAndClaims);
            if (fillGaps() && removeSurplus() && set.isRolling()) {
                updateOne();
            }
        } finally {
            readPods();
            writeStatus();
        }
        Set<String> inUse = pods.values().stream().map(StatefulPods::revisionOf).collect(toImmutableSet());
        revisions.trim(revision -> revision.equals(current) || inUse.contains(revision.name()));
        return control.awaitsClaim() ? Outcome.requeueAt(api.now() + 1000) : availability.nextChange(pods.values());
    }

    /** Returns whether the pass may go on. */
    private boolean fillGaps() {
        int attempts = 0;
        for (int index = 0; index < set.replicas() && attempts < BURST; index++) {
            int ordinal = set.firstOrdinal() + index;
            Pod pod = pods.get(ordinal);
            if (pod == null) {
                attempts++;
                control.create(ordinal, index < set.partition() ? current : revisions.latest());
            } else if (pod.isFinished() && !pod.isTerminating()) {
                control.delete(pod, "it has ended as " + pod.phase() + ", and will be made again under the same name");
            }
            if (set.isOrdered() && !isHealthy(pod)) {
                return false;
            }
        }
        return attempts == 0;
    }

    private boolean removeSurplus() {
        Optional<Pod> firstUnhealthy =
                pods.values().stream().filter(pod -> !isHealthy(pod)).findFirst();
        for (Map.Entry<Integer, Pod> entry : pods.descendingMap().entrySet()) {
            Pod pod = entry.getValue();
            if (set.wantsOrdinal(entry.getKey())) {
                continue;
            }
            if (!pod.isTerminating()
                    && (!set.isOrdered() || isHealthy(pod) || firstUnhealthy.equals(Optional.of(pod)))) {
                control.delete(pod, "it wants " + set.replicas() + " replicas, and the highest ordinal goes first");
            }
            if (set.isOrdered()) {
                return false;
            }
        }
        return true;
    }

    private void updateOne() {
        for (int index = set.replicas() - 1; index >= set.partition(); index--) {
            Pod pod = pods.get(set.firstOrdinal() + index);
            if (pod != null && pod.isActive() && !isAt(pod, revisions.latest())) {
                control.delete(
                        pod,
                        "it is the highest ordinal that is not yet at revision "
                                + revisions.latest().number());
                return;
            }
            if (!isHealthy(pod)) {
                return;
            }
        }
    }

    private boolean isHealthy(@Nullable Pod pod) {
        return pod != null && pod.isActive() && availability.includes(pod);
    }

    private static boolean isAt(Pod pod, ControllerRevision revision) {
        return !pod.isTerminating() && StatefulPods.revisionOf(pod).equals(revision.name());
    }

    private void writeStatus() {
        long ready = count(Pod::isReady);
        long updated = count(pod -> isAt(pod, revisions.latest()));
        ControllerRevision reached =
                set.isRolling() && updated >= set.replicas() && ready >= set.replicas() ? revisions.latest() : current;
        api.updateStatus(
                StatefulSet.KIND,
                set,
                set.status()
                        .with("observedGeneration", set.generation())
                        .with("replicas", pods.size())
                        .withUnlessEmpty("readyReplicas", ready)
                        .with("availableReplicas", count(availability::includes))
                        .withUnlessEmpty("currentReplicas", count(pod -> isAt(pod, reached)))
                        .withUnlessEmpty("updatedReplicas", updated)
                        .with("currentRevision", reached.name())
                        .with("updateRevision", revisions.latest().name())
                        .with("collisionCount", revisions.collisions()));
    }

    private long count(Predicate<Pod> test) {
        return pods.values().stream().filter(test).count();
    }
}
