package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.machine.Disk;
import dev.kubesim.engine.machine.NodeFault;
import dev.kubesim.engine.model.Condition;

/** The resources that the kubelet evicts for, with the default hard thresholds of pkg/kubelet/eviction/defaults_linux.go. */
enum Pressure {
    MEMORY("MemoryPressure", "memory", 100L << 20, NodeFault.MEMORY_PRESSURE),
    DISK("DiskPressure", "ephemeral-storage", Disk.CAPACITY_BYTES / 10, NodeFault.DISK_PRESSURE);

    final String condition;
    final String resource;
    final long thresholdBytes;
    final NodeFault fault;

    Pressure(String condition, String resource, long thresholdBytes, NodeFault fault) {
        this.condition = condition;
        this.resource = resource;
        this.thresholdBytes = thresholdBytes;
        this.fault = fault;
    }

    Condition toCondition(boolean holds) {
        if (this == MEMORY) {
            return holds
                    ? Condition.of(
                            condition,
                            true,
                            "KubeletHasInsufficientMemory",
                            "kubelet has insufficient memory available")
                    : Condition.of(
                            condition, false, "KubeletHasSufficientMemory", "kubelet has sufficient memory available");
        }
        return holds
                ? Condition.of(condition, true, "KubeletHasDiskPressure", "kubelet has disk pressure")
                : Condition.of(condition, false, "KubeletHasNoDiskPressure", "kubelet has no disk pressure");
    }

    /** The reason of the node's Event: "NodeHasDiskPressure". */
    String eventReason(boolean holds) {
        return toCondition(holds).reason().replace("Kubelet", "Node");
    }
}
