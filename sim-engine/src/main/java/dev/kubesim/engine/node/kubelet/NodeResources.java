package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.machine.Disk;
import dev.kubesim.engine.machine.Machine;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.runtime.RuntimeService;
import dev.kubesim.engine.shell.files.Volumes;

/** Measures what the eviction manager decides by: what a node has left, and what its Pods use. */
final class NodeResources {
    private final Kernel kernel;
    private final PodManager pods;
    private final RuntimeService runtime;
    private final Volumes volumes;

    NodeResources(Kernel kernel, PodManager pods, RuntimeService runtime, Volumes volumes) {
        this.pods = pods;
        this.kernel = kernel;
        this.runtime = runtime;
        this.volumes = volumes;
    }

    long availableBytes(Kubelet kubelet, Pressure pressure) {
        Machine machine = kubelet.machine();
        long free = Math.max(
                0,
                pressure == Pressure.MEMORY
                        ? machine.memoryBytes()
                                - runtime.usageOf(machine.name()).memoryBytes(kernel.now())
                        : Disk.CAPACITY_BYTES - diskBytes(kubelet));
        return machine.has(pressure.fault) ? Math.min(free, pressure.thresholdBytes / 2) : free;
    }

    private long diskBytes(Kubelet kubelet) {
        return volumes.usedBytes(kubelet.disk().volume())
                + pods.on(kubelet).stream()
                        .mapToLong(worker -> usedBytes(pods.passOver(worker), Pressure.DISK))
                        .sum();
    }

    /** Whether a volume holds enough to matter to its node's disk. */
    boolean isLarge(String volume) {
        return volumes.usedBytes(volume) >= Disk.CAPACITY_BYTES / 200;
    }

    /** When a fault or the use of memory will cross a threshold if things go on as they are, or {@link Long#MAX_VALUE}. */
    long firstShortage(Machine machine) {
        if (machine.has(Pressure.MEMORY.fault) || machine.has(Pressure.DISK.fault)) {
            return kernel.now();
        }
        long tooMuch = machine.memoryBytes() - Pressure.MEMORY.thresholdBytes + 1;
        return runtime.usageOf(machine.name()).memory().reaches((double) tooMuch, kernel.now());
    }

    long usedBytes(PodPass pass, Pressure pressure) {
        long inVolumes = pressure == Pressure.DISK
                ? pass.pod.volumes().stream()
                        .mapToLong(volume -> diskBytes(pass.pod, volume))
                        .sum()
                : 0;
        return inVolumes
                + pass.containers().stream()
                        .mapToLong(container -> usedBytes(container, pressure))
                        .sum();
    }

    long usedBytes(PodContainer container, Pressure pressure) {
        return container
                .running()
                .map(run -> pressure == Pressure.MEMORY
                        ? run.usage().memoryBytes(kernel.now())
                        : runtime.writableLayerBytes(run) + run.log().diskBytes())
                .orElse(0L);
    }

    long diskBytes(Pod pod, JsonObject volume) {
        return PodVolumes.isInMemory(volume)
                ? 0
                : volumes.usedBytes(VolumeLocation.ownVolume(pod, volume.string("name")));
    }
}
