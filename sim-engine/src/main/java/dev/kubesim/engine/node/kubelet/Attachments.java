package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.Sets;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.PersistentVolume;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Taint;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Keeps a disk that is ReadWriteOnce on one node at a time, as the attach-detach controller does. */
final class Attachments {
    /** ReconcilerMaxWaitForUnmountDuration: how long a node that does not answer keeps a disk that no Pod needs there. */
    private static final long FORCED_DETACH_MILLIS = 360_000;

    private static final String REASON = "FailedAttachVolume";
    private static final int MAX_NAMES = 20;

    /** The UIDs of the Pods whose disks were taken while their kubelet was away. */
    private record State(SortedSet<String> detachedByForce) {}

    /** By UID, when each Pod with a claim left the API server while its kubelet still had it. */
    private record Departures(SortedMap<String, Long> millisByPod) {}

    private final SortedSet<String> detached;
    private final SortedMap<String, Long> departures;
    private final StoreReader store;
    private final Api controller;

    Attachments(Kernel kernel, ApiServer server) {
        this.detached = kernel.state("kubelet-attachments", State.class, () -> new State(new TreeSet<>()))
                .detachedByForce();
        this.departures = kernel.state("kubelet-departures", Departures.class, () -> new Departures(new TreeMap<>()))
                .millisByPod();
        this.store = server.store();
        this.controller = server.client(Component.controller("attachdetach-controller"));
    }

    /** @param users every Pod that has the volume's claim, on any node */
    void attach(PodPass pass, PersistentVolume volume, Stream<PodWorker> users) throws Blocked {
        if (volume.accessModes().contains("ReadWriteMany")
                || volume.accessModes().contains("ReadOnlyMany")) {
            return;
        }
        List<Pod> holders = users.filter(user -> !(user.stage() instanceof PodStage.Mounting))
                .map(PodWorker::pod)
                .filter(pod -> !pod.nodeName().equals(pass.pod.nodeName()) && !detached.contains(pod.uid()))
                .toList();
        List<String> names = holders.stream()
                .filter(this::exists)
                .map(Pod::name)
                .sorted()
                .limit(MAX_NAMES)
                .toList();
        if (names.isEmpty()
                && holders.stream()
                        .allMatch(pod -> isOnNodeOutOfService(pod)
                                || pass.now
                                        >= departures.getOrDefault(pod.uid(), pass.worker.admittedAtMillis())
                                                + FORCED_DETACH_MILLIS)) {
            holders.forEach(pod -> detached.add(pod.uid()));
            return;
        }
        Obstacle obstacle = new Obstacle(
                REASON,
                "Multi-Attach error for volume \"" + volume.name() + "\" Volume is already "
                        + (names.isEmpty()
                                ? "exclusively attached to one node and can't be attached to another"
                                : "used by pod(s) " + String.join(", ", names)));
        if (pass.canReachApi()
                && pass.worker.stage() instanceof PodStage.Mounting stage
                && (stage.obstacle() == null || !isAttaching(stage.obstacle()))) {
            controller.recordWarning(pass.pod, REASON, obstacle.message());
        }
        throw new Blocked(REASON, obstacle.message());
    }

    void noteDeparture(Pod pod, long nowMillis) {
        departures.put(pod.uid(), nowMillis);
    }

    void forget(Pod pod) {
        departures.remove(pod.uid());
        detached.remove(pod.uid());
    }

    Set<String> podUids() {
        return Sets.union(detached, departures.keySet());
    }

    /** The controller tells of such an obstacle, once, and tries again all the time. */
    static boolean isAttaching(Obstacle obstacle) {
        return obstacle.reason().equals(REASON);
    }

    private boolean exists(Pod pod) {
        return store.find(Kinds.POD, pod.key())
                .filter(found -> found.uid().equals(pod.uid()))
                .isPresent();
    }

    private boolean isOnNodeOutOfService(Pod pod) {
        return store.find(Kinds.NODE, ObjectKey.clusterScoped(pod.nodeName())).stream()
                .flatMap(node -> node.taints().stream())
                .anyMatch(taint -> taint.key().equals(Taint.OUT_OF_SERVICE));
    }
}
