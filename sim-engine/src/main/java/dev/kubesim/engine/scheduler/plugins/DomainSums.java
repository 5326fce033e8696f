package dev.kubesim.engine.scheduler.plugins;

import com.google.common.collect.Multiset;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A number for each topology domain, such as zone=a. */
final class DomainSums {
    private final SortedMap<String, Map<String, Long>> byKey = new TreeMap<>();
    private long total;

    /** Adds to the node's domain. A node without the label is in none. */
    void add(String topologyKey, NodeInfo node, long amount) {
        String domain = node.label(topologyKey);
        if (domain != null) {
            byKey.computeIfAbsent(topologyKey, key -> new LinkedHashMap<>()).merge(domain, amount, Long::sum);
            total += amount;
        }
    }

    void addAll(String topologyKey, Multiset<NodeInfo> nodes, long each) {
        nodes.forEachEntry((node, count) -> add(topologyKey, node, each * count));
    }

    long at(String topologyKey, NodeInfo node) {
        Map<String, Long> sums = byKey.get(topologyKey);
        return sums == null ? 0 : sums.getOrDefault(node.label(topologyKey), 0L);
    }

    /** Over all the domains that the node is in. */
    long at(NodeInfo node) {
        long sum = 0;
        for (String key : byKey.keySet()) {
            sum += at(key, node);
        }
        return sum;
    }

    /** The node's domains whose sum is not zero, as "zone=a: 2". */
    List<String> describe(NodeInfo node) {
        return byKey.keySet().stream()
                .filter(key -> at(key, node) != 0)
                .map(key -> key + "=" + node.label(key) + ": " + at(key, node))
                .toList();
    }

    long total() {
        return total;
    }

    boolean isEmpty() {
        return byKey.isEmpty();
    }
}
