package dev.kubesim.engine.node.kubelet;

import com.google.common.math.LongMath;
import dev.kubesim.engine.machine.Machine;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.node.runtime.Sandbox;
import java.math.RoundingMode;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The limit on a whole Pod's memory, and the sizes that follow from it. */
final class PodLimits {
    private static final int PAGE_BYTES = 4096;

    private PodLimits() {}

    /** 0 unless the Pod has a limit of its own, or each of its containers has one. */
    static long memoryBytes(Pod pod) {
        boolean isLimited = pod.spec().at("resources", "limits").has("memory")
                || Stream.concat(pod.initContainers().stream(), pod.containers().stream())
                        .allMatch(container -> container.limits().has("memory"));
        return isLimited
                ? PodResources.limits(pod).getOrDefault("memory", Quantity.ZERO).value()
                : 0;
    }

    /** The same, but not below the limits that its containers have while a resize waits to lower them. */
    static long inForce(Pod pod, Sandbox sandbox) {
        long limit = memoryBytes(pod);
        return limit == 0 || pod.spec().at("resources", "limits").has("memory")
                ? limit
                : Math.max(
                        limit,
                        sandbox.running().stream()
                                .mapToLong(run -> run.cgroup().memoryLimitBytes())
                                .sum());
    }

    /** calculateEmptyDirMemorySize: the least of its own limit, the Pod's, and the node's memory. */
    static long tmpfsBytes(Pod pod, Json sizeLimit, Machine machine) {
        return inPages(LongStream.of(
                        memoryBytes(pod),
                        sizeLimit.isNull() ? 0 : Quantity.from(sizeLimit).value())
                .filter(bytes -> bytes > 0)
                .reduce(machine.memoryBytes(), Math::min));
    }

    static long inPages(long bytes) {
        return LongMath.divide(bytes, PAGE_BYTES, RoundingMode.CEILING) * PAGE_BYTES;
    }
}
