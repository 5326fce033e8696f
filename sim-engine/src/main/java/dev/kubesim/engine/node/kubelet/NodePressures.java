package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kernel.Kernel;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The pressures that each kubelet reports. One lasts for a while after its cause, so that it does not flap. */
final class NodePressures {
    /** The default evictionPressureTransitionPeriod. */
    private static final long TRANSITION_MILLIS = 300_000;

    /** By node, when each threshold was last seen crossed. No map is empty. */
    private record State(SortedMap<String, SortedMap<Pressure, Long>> byNode) {}

    private final SortedMap<String, SortedMap<Pressure, Long>> byNode;

    NodePressures(Kernel kernel) {
        byNode = kernel.state("kubelet-pressures", State.class, () -> new State(new TreeMap<>()))
                .byNode();
    }

    Set<Pressure> of(Kubelet kubelet) {
        SortedMap<Pressure, Long> seenAt = byNode.get(kubelet.name());
        return seenAt == null ? ImmutableSet.of() : ImmutableSet.copyOf(seenAt.keySet());
    }

    void observe(Kubelet kubelet, List<Pressure> crossed, long nowMillis) {
        SortedMap<Pressure, Long> seenAt = byNode.computeIfAbsent(kubelet.name(), node -> new TreeMap<>());
        crossed.forEach(pressure -> seenAt.put(pressure, nowMillis));
        seenAt.values().removeIf(millis -> nowMillis - millis >= TRANSITION_MILLIS);
        if (seenAt.isEmpty()) {
            forget(kubelet);
        }
    }

    void forget(Kubelet kubelet) {
        byNode.remove(kubelet.name());
    }
}
