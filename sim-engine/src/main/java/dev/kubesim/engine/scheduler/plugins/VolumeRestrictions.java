package dev.kubesim.engine.scheduler.plugins;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.scheduler.framework.Changes;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.FilterPlugin;
import dev.kubesim.engine.scheduler.framework.NodeFilter;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.Verdict;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A ReadWriteOncePod claim serves one Pod in the whole cluster. */
final class VolumeRestrictions implements FilterPlugin {
    private static final String REASON =
            "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod";

    @Override
    public String name() {
        return "VolumeRestrictions";
    }

    @Override
    public NodeFilter filterFor(PodInfo pod, ClusterView cluster) {
        List<ObjectKey> exclusive = pod.pod().volumeClaims().stream()
                .filter(key -> cluster.store()
                        .find(PersistentVolumeClaim.KIND, key)
                        .filter(claim -> claim.accessModes().contains("ReadWriteOncePod"))
                        .isPresent())
                .toList();
        if (exclusive.isEmpty()) {
            return NodeFilter.SKIP;
        }
        Predicate<Pod> usesOne = other -> !Collections.disjoint(other.volumeClaims(), exclusive);
        Multiset<String> users = cluster.store().list(Kinds.POD, pod.pod().namespace()).stream()
                .filter(other -> cluster.isPlaced(other.key()) && usesOne.test(other))
                .map(Pod::name)
                .collect(Collectors.toCollection(TreeMultiset::create));
        return new NodeFilter() {
            @Override
            public Verdict check(NodeInfo node) {
                return users.isEmpty()
                        ? Verdict.FITS
                        : Verdict.unschedulable(REASON, () -> exclusive + " is in use by " + users);
            }

            @Override
            public void suppose(PodInfo other, NodeInfo node, int delta) {
                if (usesOne.test(other.pod())) {
                    users.setCount(other.pod().name(), users.count(other.pod().name()) + delta);
                }
            }
        };
    }

    @Override
    public boolean isRelevant(Change change) {
        return Changes.podLeft(change);
    }
}
