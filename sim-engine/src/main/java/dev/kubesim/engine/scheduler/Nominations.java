package dev.kubesim.engine.scheduler;

import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The waiting Pods for which preemption is clearing a node, derived from their {@code nominatedNodeName}. */
final class Nominations {
    private final Map<String, SortedMap<ObjectKey, PodInfo>> byNode = new LinkedHashMap<>();

    void add(Pod pod) {
        if (!pod.nominatedNode().isEmpty()) {
            byNode.computeIfAbsent(pod.nominatedNode(), node -> new TreeMap<>()).put(pod.key(), PodInfo.of(pod));
        }
    }

    void remove(Pod pod) {
        SortedMap<ObjectKey, PodInfo> pods = byNode.get(pod.nominatedNode());
        if (pods != null && pods.remove(pod.key()) != null && pods.isEmpty()) {
            byNode.remove(pod.nominatedNode());
        }
    }

    Collection<PodInfo> on(String node) {
        SortedMap<ObjectKey, PodInfo> pods = byNode.isEmpty() ? null : byNode.get(node);
        return pods == null ? List.of() : List.copyOf(pods.values());
    }
}
