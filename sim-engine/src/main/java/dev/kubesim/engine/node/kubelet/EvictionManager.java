package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.machine.Disk;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.shell.files.Volumes;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps a node from running out of memory or disk by evicting Pods, one at a time (pkg/kubelet/eviction). */
final class EvictionManager {
    /** evictionMonitoringPeriod in pkg/kubelet/kubelet.go. */
    private static final long PERIOD_MILLIS = 10_000;

    private static final class State {
        long evictions;
    }

    /** A Pod's place in the queue for eviction. */
    private record Candidate(PodPass pass, long usedBytes, long requestedBytes) {
        /** Those above their requests first, then by priority, then by how far above (rankMemoryPressure). */
        static final Comparator<Candidate> ORDER = Comparator.<Candidate, Boolean>comparing(
                        candidate -> candidate.usedBytes <= candidate.requestedBytes)
                .thenComparingInt(candidate -> candidate.pass.pod.priority())
                .thenComparingLong(candidate -> candidate.requestedBytes - candidate.usedBytes);
    }

    private final Kernel kernel;
    private final Wakeups wakeups;
    private final PodManager pods;
    private final NodeResources resources;
    private final StorageLimits storageLimits;
    private final NodePressures pressures;
    private final ImagePuller puller;
    private final State state;

    EvictionManager(
            Kernel kernel,
            Wakeups wakeups,
            PodManager pods,
            NodeResources resources,
            NodePressures pressures,
            ImagePuller puller) {
        this.kernel = kernel;
        this.wakeups = wakeups;
        this.pods = pods;
        this.resources = resources;
        this.storageLimits = new StorageLimits(resources);
        this.pressures = pressures;
        this.puller = puller;
        this.state = kernel.state("kubelet-evictions", State.class, State::new);
    }

    /** On all nodes, since the simulation began. */
    long evictions() {
        return state.evictions;
    }

    /** Sets the timer for the first round that could find anything. A node with room has none. */
    void plan(Kubelet kubelet) {
        long from = pressures.of(kubelet).isEmpty() ? resources.firstShortage(kubelet.machine()) : kernel.now();
        if (from < Long.MAX_VALUE - PERIOD_MILLIS && kubelet.isRunning()) {
            wakeups.wake(Wakeup.Task.EVICT, kubelet.name(), nextRound(from));
        }
    }

    /** @param topic of a volume that has changed; those of a Pod's own volumes and writable layers end in "UID/..." */
    void noteWrite(String topic) {
        String volume = topic.substring(Volumes.topic("").length());
        int slash = volume.indexOf('/');
        Optional<String> podUid =
                slash < 0 ? Optional.empty() : Optional.of(volume.substring(volume.lastIndexOf(':', slash) + 1, slash));
        podUid.ifPresent(this::noteWriteBy);
        if (resources.isLarge(volume)) {
            podUid.flatMap(pods::find)
                    .map(worker -> worker.pod().nodeName())
                    .or(() -> Disk.machineOf(volume))
                    .ifPresent(this::lookInNextRound);
        }
    }

    /** A Pod that has a limit on its files is looked at after it writes. */
    void noteWriteBy(String podUid) {
        pods.find(podUid)
                .filter(worker -> worker.isActive() && StorageLimits.areSetIn(worker.pod()))
                .ifPresent(worker -> lookInNextRound(worker.pod().nodeName()));
    }

    private void lookInNextRound(String node) {
        wakeups.wake(Wakeup.Task.EVICT, node, nextRound(kernel.now()));
    }

    private static long nextRound(long millis) {
        return millis - millis % PERIOD_MILLIS + PERIOD_MILLIS;
    }

    void round(Kubelet kubelet) {
        if (!kubelet.isRunning()) {
            return;
        }
        List<PodPass> evictable = activePods(kubelet)
                .filter(pass ->
                        pass.worker.stage().failure() == null && pass.pod.priority() < Admission.CRITICAL_PRIORITY)
                .toList();
        evictable.forEach(pass -> storageLimits.exceededBy(pass).ifPresent(message -> evict(pass, message, false)));
        List<Pressure> crossed = Stream.of(Pressure.values())
                .filter(pressure -> resources.availableBytes(kubelet, pressure) < pressure.thresholdBytes)
                .toList();
        pressures.observe(kubelet, crossed, kernel.now());
        wakeups.wake(Wakeup.Task.REPORT, kubelet.name(), kernel.now());
        if (!crossed.isEmpty()) {
            relieve(kubelet, crossed.get(0), evictable);
        }
        plan(kubelet);
    }

    private Stream<PodPass> activePods(Kubelet kubelet) {
        return pods.on(kubelet).stream().filter(PodWorker::isActive).map(pods::passOver);
    }

    private void relieve(Kubelet kubelet, Pressure pressure, List<PodPass> evictable) {
        if (pressure == Pressure.DISK) {
            puller.removeUnused(kubelet, activePods(kubelet));
        }
        List<Candidate> queue = evictable.stream()
                .filter(pass -> pass.worker.stage().failure() == null)
                .map(pass -> new Candidate(
                        pass,
                        resources.usedBytes(pass, pressure),
                        pass.worker
                                .allocatedRequests()
                                .getOrDefault(pressure.resource, Quantity.ZERO)
                                .value()))
                .sorted(Candidate.ORDER)
                .toList();
        if (queue.isEmpty()) {
            return;
        }
        kubelet.recordOnNode("Warning", "EvictionThresholdMet", "Attempting to reclaim " + pressure.resource);
        Candidate first = queue.get(0);
        first.pass()
                .decide(
                        "Evicting the Pod to reclaim " + pressure.resource + ": it is first of " + queue.size()
                                + ", using " + kibibytes(first.usedBytes()) + " against a request of "
                                + Quantity.ofBytes(first.requestedBytes()) + " at priority "
                                + first.pass().pod.priority(),
                        JsonObject.of(
                                "resource",
                                pressure.resource,
                                "availableBytes",
                                resources.availableBytes(kubelet, pressure),
                                "thresholdBytes",
                                pressure.thresholdBytes,
                                "order",
                                queue.stream()
                                        .limit(10)
                                        .map(candidate -> JsonObject.of(
                                                "pod",
                                                candidate.pass().pod.key().toString(),
                                                "priority",
                                                candidate.pass().pod.priority(),
                                                "usedBytes",
                                                candidate.usedBytes(),
                                                "requestedBytes",
                                                candidate.requestedBytes()))
                                        .toList()));
        evict(first.pass(), message(first.pass(), pressure), true);
    }

    private String message(PodPass pass, Pressure pressure) {
        StringBuilder message = new StringBuilder("The node was low on resource: " + pressure.resource
                + ". Threshold quantity: " + Quantity.ofBytes(pressure.thresholdBytes) + ", available: "
                + kibibytes(resources.availableBytes(pass.kubelet, pressure)) + ". ");
        for (PodContainer container : pass.containers()) {
            Json request = container.spec().requests().get(pressure.resource);
            Quantity requested = request.isNull() ? Quantity.ZERO : Quantity.from(request);
            long used = resources.usedBytes(container, pressure);
            if (used > requested.value()) {
                message.append("Container " + container.name() + " was using " + kibibytes(used) + ", request is "
                        + requested + ", has larger consumption of " + pressure.resource + ". ");
            }
        }
        return message.toString();
    }

    private static Quantity kibibytes(long bytes) {
        return Quantity.ofBytes(bytes >> 10 << 10);
    }

    /** A hard eviction ignores the Pod's grace period. */
    private void evict(PodPass pass, String message, boolean forTheNode) {
        Failure failure = new Failure(new Obstacle("Evicted", message), forTheNode);
        pass.worker.enter(((PodStage.Stoppable) pass.worker.stage()).giveUp(failure, Grace.LEAST_SECONDS, pass.now));
        pass.warn("Evicted", message);
        state.evictions++;
        wakeups.wake(Wakeup.Task.SYNC, pass.pod.uid(), kernel.now());
    }
}
