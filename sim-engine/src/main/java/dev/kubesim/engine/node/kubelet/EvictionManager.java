package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.node.runtime.Host;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Keeps a node from running out of memory or disk by evicting Pods, one at a time (pkg/kubelet/eviction). */
final class EvictionManager {
    /** evictionMonitoringPeriod in pkg/kubelet/kubelet.go. */
    private static final long PERIOD_MILLIS = 10_000;

    /** The default evictionPressureTransitionPeriod. */
    private static final long TRANSITION_MILLIS = 300_000;

    /** A Pod's place in the queue for eviction. */
    private record Candidate(PodPass pass, long usedBytes, long requestedBytes) {
        /** Those above their requests first, then by priority, then by how far above (rankMemoryPressure). */
        static final Comparator<Candidate> ORDER = Comparator.<Candidate, Boolean>comparing(
                        candidate -> candidate.usedBytes <= candidate.requestedBytes)
                .thenComparingInt(candidate -> candidate.pass.pod.priority())
                .thenComparingLong(candidate -> candidate.requestedBytes - candidate.usedBytes);
    }

    private final Fleet fleet;

    EvictionManager(Fleet fleet) {
        this.fleet = fleet;
    }

    /** Sets the timer for the first round that could find anything. A node with room has none. */
    void plan(NodeAgent node) {
        Host host = fleet.runtime.host(node.name).orElseThrow();
        boolean troubled = !node.pressures.isEmpty()
                || (!node.faults.isEmpty()
                        && Stream.of(Pressure.values())
                                .anyMatch(pressure -> node.faults.containsValue(pressure.fault)));
        long from = troubled
                ? fleet.now()
                : host.usage()
                        .memory()
                        .reaches((double) (host.memoryBytes() - Pressure.MEMORY.thresholdBytes + 1), fleet.now());
        if (from < Long.MAX_VALUE - PERIOD_MILLIS && node.isOn()) {
            fleet.wake(Wakeup.Task.EVICT, node.name, nextRound(from));
        }
    }

    /** A Pod that has a limit on its files is looked at in the round after it writes. */
    void noteWrite(PodWorker worker) {
        Pod pod = worker.pod();
        if (pod.containers().stream().anyMatch(container -> container.limits().has(Pressure.DISK.resource))
                || pod.volumes().stream()
                        .anyMatch(volume -> volume.object("emptyDir").has("sizeLimit"))) {
            fleet.wake(Wakeup.Task.EVICT, pod.nodeName(), nextRound(fleet.now()));
        }
    }

    private static long nextRound(long millis) {
        return millis - millis % PERIOD_MILLIS + PERIOD_MILLIS;
    }

    void round(NodeAgent node) {
        if (!node.isOn()) {
            return;
        }
        List<PodPass> pods = fleet.workersOn(node).stream()
                .filter(worker -> worker.isActive()
                        && worker.failure == null
                        && worker.pod().priority() < Admission.CRITICAL_PRIORITY)
                .map(worker -> new PodPass(fleet, worker))
                .toList();
        pods.forEach(pass -> overItsOwnLimit(pass).ifPresent(message -> evict(pass, message, false)));
        List<Pressure> crossed = Stream.of(Pressure.values())
                .filter(pressure -> availableBytes(node, pressure) < pressure.thresholdBytes)
                .toList();
        crossed.forEach(pressure -> node.pressures.put(pressure, fleet.now()));
        node.pressures.values().removeIf(seenAtMillis -> fleet.now() - seenAtMillis >= TRANSITION_MILLIS);
        fleet.wake(Wakeup.Task.REPORT, node.name, fleet.now());
        if (!crossed.isEmpty()) {
            relieve(node, crossed.get(0), pods);
        }
        plan(node);
    }

    long availableBytes(NodeAgent node, Pressure pressure) {
        Host host = fleet.runtime.host(node.name).orElseThrow();
        long free = pressure == Pressure.MEMORY
                ? Math.max(0, host.memoryBytes() - host.usage().memoryBytes(fleet.now()))
                : Pressure.DISK_BYTES;
        return node.faults.containsValue(pressure.fault) ? Math.min(free, pressure.thresholdBytes / 2) : free;
    }

    private void relieve(NodeAgent node, Pressure pressure, List<PodPass> pods) {
        if (pressure == Pressure.DISK) {
            removeUnusedImages(node);
        }
        List<Candidate> queue = pods.stream()
                .filter(pass -> pass.worker.failure == null)
                .map(pass -> new Candidate(
                        pass,
                        usedBytes(pass, pressure),
                        pass.worker
                                .allocatedRequests()
                                .getOrDefault(pressure.resource, Quantity.ZERO)
                                .value()))
                .sorted(Candidate.ORDER)
                .toList();
        if (queue.isEmpty()) {
            return;
        }
        fleet.recordOnNode(node, "Warning", "EvictionThresholdMet", "Attempting to reclaim " + pressure.resource);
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
                                availableBytes(node, pressure),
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

    private void removeUnusedImages(NodeAgent node) {
        Set<String> used = new TreeSet<>();
        for (PodWorker worker : fleet.workersOn(node)) {
            if (worker.isActive()) {
                new PodPass(fleet, worker)
                        .containers()
                        .forEach(container -> ImagePuller.cached(container).ifPresent(key -> used.add(key.name())));
            }
        }
        node.statusChanged |= node.images.keySet().retainAll(used);
    }

    private String message(PodPass pass, Pressure pressure) {
        StringBuilder message = new StringBuilder("The node was low on resource: " + pressure.resource
                + ". Threshold quantity: " + Quantity.ofBytes(pressure.thresholdBytes) + ", available: "
                + kibibytes(availableBytes(pass.node, pressure)) + ". ");
        for (PodContainer container : pass.containers()) {
            Json request = container.spec().requests().get(pressure.resource);
            Quantity requested = request.isNull() ? Quantity.ZERO : Quantity.from(request);
            long used = usedBytes(container, pressure);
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

    private Optional<String> overItsOwnLimit(PodPass pass) {
        for (JsonObject volume : pass.pod.volumes()) {
            Json limit = volume.object("emptyDir").get("sizeLimit");
            if (!limit.isNull()
                    && Quantity.from(limit).signum() > 0
                    && volumeBytes(pass, volume) > Quantity.from(limit).value()) {
                return Optional.of("Usage of EmptyDir volume \"" + volume.string("name") + "\" exceeds the limit \""
                        + limit.asText() + "\". ");
            }
        }
        return Optional.ofNullable(PodResources.limits(pass.pod).get(Pressure.DISK.resource))
                .filter(limit -> usedBytes(pass, Pressure.DISK) > limit.value())
                .map(limit ->
                        "Pod ephemeral local storage usage exceeds the total limit of containers " + limit + ". ");
    }

    private long usedBytes(PodPass pass, Pressure pressure) {
        long inVolumes = pressure == Pressure.DISK
                ? pass.pod.volumes().stream()
                        .mapToLong(volume -> volumeBytes(pass, volume))
                        .sum()
                : 0;
        return inVolumes
                + pass.containers().stream()
                        .mapToLong(container -> usedBytes(container, pressure))
                        .sum();
    }

    private long usedBytes(PodContainer container, Pressure pressure) {
        return container
                .running()
                .map(run -> pressure == Pressure.MEMORY
                        ? run.usage().memoryBytes(fleet.now())
                        : fleet.runtime.storage().writableLayerBytes(run))
                .orElse(0L);
    }

    private long volumeBytes(PodPass pass, JsonObject volume) {
        return fleet.runtime.storage().volumes().usedBytes(VolumeLocation.ownVolume(pass.pod, volume.string("name")));
    }

    /** A hard eviction gives no grace period. */
    private void evict(PodPass pass, String message, boolean forTheNode) {
        pass.worker.failure = new Obstacle("Evicted", message);
        pass.worker.disrupted = forTheNode;
        pass.warn("Evicted", message);
        PodLifecycle.stopWithin(pass, 0);
        fleet.countEviction();
        fleet.wake(Wakeup.Task.SYNC, pass.pod.uid(), fleet.now());
    }
}
