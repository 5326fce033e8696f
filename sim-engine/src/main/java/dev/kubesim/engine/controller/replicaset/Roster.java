package dev.kubesim.engine.controller.replicaset;

import com.google.common.collect.Collections2;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.kubesim.engine.controller.workload.DeletionRank;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.ReplicaSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One set's active Pods, with running counts, so that a pass need not read them. Their order has no meaning. */
final class Roster {
    private final ReplicaSet builtFor;
    private final LabelSelector selector;
    private final LabelSelector fullLabels;
    private final Map<ObjectKey, DeletionRank.Standing> active = new LinkedHashMap<>();
    private final Multiset<String> byNode = LinkedHashMultiset.create();
    private int ready;
    private int fullyLabeled;

    /** Whether some Pod may have to be adopted or released. */
    private boolean isDisputed;

    Roster(ReplicaSet set, List<Pod> claimed) {
        builtFor = set;
        selector = set.selector();
        fullLabels = LabelSelector.fromLabels(templateLabels(set));
        claimed.forEach(this::add);
    }

    private static JsonObject templateLabels(ReplicaSet set) {
        return set.template().at("metadata", "labels");
    }

    boolean isValidFor(ReplicaSet set) {
        return !isDisputed
                && set.spec().get("selector").equals(builtFor.spec().get("selector"))
                && templateLabels(set).equals(templateLabels(builtFor));
    }

    /** Takes a Pod that names the set as its controller. */
    void add(Pod pod) {
        if (!pod.namespace().equals(builtFor.namespace())) {
            return;
        }
        isDisputed |= !selector.matches(pod.labels());
        if (pod.isActive()) {
            active.put(pod.key(), new DeletionRank.Standing(pod));
            byNode.add(pod.nodeName());
            count(pod, 1);
        }
    }

    void remove(ObjectKey key) {
        DeletionRank.Standing removed = active.remove(key);
        if (removed != null) {
            byNode.remove(removed.pod().nodeName());
            count(removed.pod(), -1);
        }
    }

    private void count(Pod pod, int sign) {
        ready += pod.isReady() ? sign : 0;
        fullyLabeled += fullLabels.matches(pod.labels()) ? sign : 0;
    }

    void noteOrphan(Pod pod) {
        isDisputed |= pod.namespace().equals(builtFor.namespace()) && selector.matches(pod.labels());
    }

    int size() {
        return active.size();
    }

    int ready() {
        return ready;
    }

    int fullyLabeled() {
        return fullyLabeled;
    }

    /** Each node's name, as often as it has an active Pod. */
    Multiset<String> byNode() {
        return byNode;
    }

    Collection<DeletionRank.Standing> standings() {
        return active.values();
    }

    Collection<Pod> pods() {
        return Collections2.transform(active.values(), DeletionRank.Standing::pod);
    }
}
