package dev.kubesim.engine.scheduler.framework;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The nodes and the Pods placed on them, with running counts so that no attempt looks at every Pod.
 *
 * <p>All of it is derived from the store and from the Pods that wait to be bound. The order of the counts differs after
 * a restore, so they may only be summed or sorted.
 */
public final class ClusterView {
    /** Every placed Pod is matched against each remembered query, so only the latest few are kept. */
    private static final int MAX_REMEMBERED_QUERIES = 32;

    private final StoreReader store;
    private final Map<String, NodeInfo> byName = new LinkedHashMap<>();
    private final Map<ObjectKey, NodeInfo> placements = new LinkedHashMap<>();
    private final Map<PodQuery, Multiset<NodeInfo>> queries = new LinkedHashMap<>();
    private final Map<AffinityTerm, Multiset<NodeInfo>> terms = new LinkedHashMap<>();
    private final Multiset<String> images = LinkedHashMultiset.create();
    private final TreeMultiset<Integer> priorities = TreeMultiset.create();
    private @Nullable List<NodeInfo> sortedNodes;

    public ClusterView(StoreReader store) {
        this.store = store;
    }

    public StoreReader store() {
        return store;
    }

    /** Sorted by name. */
    public List<NodeInfo> nodes() {
        if (sortedNodes == null) {
            sortedNodes = byName.values().stream()
                    .filter(NodeInfo::exists)
                    .sorted(Comparator.comparing(NodeInfo::name))
                    .toList();
        }
        return sortedNodes;
    }

    public Optional<NodeInfo> node(String name) {
        return Optional.ofNullable(byName.get(name)).filter(NodeInfo::exists);
    }

    /** Adds or updates a node, or with null removes it. */
    public void setNode(String name, @Nullable Node node) {
        NodeInfo info = byName.computeIfAbsent(name, NodeInfo::new);
        if (info.exists() != (node != null)) {
            sortedNodes = null;
        }
        info.imageBytes().keySet().forEach(images::remove);
        info.setNode(node);
        images.addAll(info.imageBytes().keySet());
        forgetIfUnused(info);
    }

    /** Counts a Pod on a node, in place of any earlier version of it. */
    public void place(Pod pod, String nodeName) {
        ObjectKey key = pod.key();
        NodeInfo current = placements.get(key);
        if (current != null && current.name().equals(nodeName) && current.refresh(key, pod)) {
            return;
        }
        unplace(key);
        NodeInfo node = byName.computeIfAbsent(nodeName, NodeInfo::new);
        PodInfo info = PodInfo.of(pod);
        placements.put(key, node);
        node.add(info);
        priorities.add(pod.priority());
        info.affinityTerms()
                .forEach(term -> terms.computeIfAbsent(term, unused -> LinkedHashMultiset.create())
                        .add(node));
        queries.forEach((query, counts) -> counts.add(node, query.matches(pod) ? 1 : 0));
    }

    public void unplace(ObjectKey key) {
        NodeInfo node = placements.remove(key);
        if (node == null) {
            return;
        }
        PodInfo info = node.pod(key);
        node.remove(info);
        priorities.remove(info.pod().priority());
        for (AffinityTerm term : info.affinityTerms()) {
            Multiset<NodeInfo> holders = requireNonNull(terms.get(term));
            holders.remove(node);
            if (holders.isEmpty()) {
                terms.remove(term);
            }
        }
        queries.forEach((query, counts) -> counts.remove(node, query.matches(info.pod()) ? 1 : 0));
        forgetIfUnused(node);
    }

    private void forgetIfUnused(NodeInfo node) {
        if (!node.exists() && node.podCount() == 0) {
            byName.remove(node.name());
        }
    }

    /** Each node, as often as it has Pods that match. */
    public Multiset<NodeInfo> count(PodQuery query) {
        store.meter()
                .charge(500L * query.namespaces().size()
                        + (150 + query.selector().nanosToMatch()) * placements.size());
        Multiset<NodeInfo> counts = queries.remove(query);
        if (counts == null) {
            counts = countAfresh(query);
        }
        queries.put(query, counts);
        if (queries.size() > MAX_REMEMBERED_QUERIES) {
            queries.remove(queries.keySet().iterator().next());
        }
        return counts;
    }

    private Multiset<NodeInfo> countAfresh(PodQuery query) {
        Multiset<NodeInfo> counts = LinkedHashMultiset.create();
        for (String namespace : query.namespaces()) {
            for (Pod pod : store.select(Kinds.POD, namespace, query.selector())) {
                NodeInfo node = placements.get(pod.key());
                if (node != null && query.matches(pod)) {
                    counts.add(node);
                }
            }
        }
        return counts;
    }

    /** The distinct affinity terms of the placed Pods, each with the nodes of the Pods that have it. */
    public Map<AffinityTerm, Multiset<NodeInfo>> placedTerms() {
        store.meter().charge(300L * terms.size());
        return Collections.unmodifiableMap(terms);
    }

    public int nodesWithImage(String image) {
        return images.count(image);
    }

    public boolean isPlaced(ObjectKey pod) {
        return placements.containsKey(pod);
    }

    public boolean hasPodBelow(int priority) {
        return !priorities.isEmpty() && priorities.elementSet().first() < priority;
    }
}
