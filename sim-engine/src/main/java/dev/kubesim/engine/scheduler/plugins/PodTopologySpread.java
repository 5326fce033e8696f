package dev.kubesim.engine.scheduler.plugins;

import com.google.common.collect.Multiset;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.scheduler.framework.Changes;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.FilterPlugin;
import dev.kubesim.engine.scheduler.framework.NodeFilter;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.PodQuery;
import dev.kubesim.engine.scheduler.framework.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** With the Pod on it, a node's domain may have at most maxSkew more matching Pods than the emptiest domain. */
final class PodTopologySpread implements FilterPlugin {
    private static final String REASON = "node(s) didn't match pod topology spread constraints";

    @Override
    public String name() {
        return "PodTopologySpread";
    }

    @Override
    public NodeFilter filterFor(PodInfo pod, ClusterView cluster) {
        List<SpreadConstraint> constraints = SpreadConstraint.of(pod.pod(), "DoNotSchedule");
        return constraints.isEmpty() ? NodeFilter.SKIP : new Filter(pod.pod(), constraints, cluster);
    }

    @Override
    public boolean isRelevant(Change change) {
        return Changes.ofPlacedPod(change)
                || (change.kind().equals(Kinds.NODE) && change.isDeletion())
                || Changes.ofNode(change, node -> List.of(node.labels(), node.taints()));
    }

    @Override
    public boolean mayHelp(Change change, Pod pod) {
        return !change.kind().equals(Kinds.POD)
                || SpreadConstraint.of(pod, "DoNotSchedule").stream()
                        .anyMatch(constraint -> change.versions().stream()
                                .anyMatch(version -> constraint.pods().matches(new Pod(version))));
    }

    private static final class Filter implements NodeFilter {
        private final Pod pod;
        private final List<SpreadConstraint> constraints;
        private final List<Domains> domains = new ArrayList<>();

        Filter(Pod pod, List<SpreadConstraint> constraints, ClusterView cluster) {
            this.pod = pod;
            this.constraints = constraints;
            for (SpreadConstraint constraint : constraints) {
                Domains counted = new Domains(constraint, constraint.pods().matches(pod) ? 1 : 0);
                Multiset<NodeInfo> matching = constraint.count(cluster);
                cluster.nodes().forEach(node -> add(counted, node, matching.count(node)));
                domains.add(counted);
            }
        }

        private void add(Domains counted, NodeInfo node, int count) {
            if (SpreadConstraint.hasEveryKey(node, constraints) && counted.constraint.includes(pod, node)) {
                counted.add(node, count);
            }
        }

        @Override
        public void suppose(PodInfo other, NodeInfo node, int delta) {
            for (Domains counted : domains) {
                PodQuery query = counted.constraint.pods();
                if (!query.selector().matchesEverything() && query.matches(other.pod())) {
                    add(counted, node, delta);
                }
            }
        }

        @Override
        public Verdict check(NodeInfo node) {
            for (Domains counted : domains) {
                Verdict verdict = counted.check(node);
                if (!verdict.fits()) {
                    return verdict;
                }
            }
            return Verdict.FITS;
        }
    }

    /** The matching Pods in each domain of one constraint. */
    private static final class Domains {
        private static final int UNKNOWN = -1;

        private final SpreadConstraint constraint;
        private final int itself;
        private final Map<String, Integer> counts = new LinkedHashMap<>();
        private int fewest = UNKNOWN;

        Domains(SpreadConstraint constraint, int itself) {
            this.constraint = constraint;
            this.itself = itself;
        }

        void add(NodeInfo node, int count) {
            counts.merge(constraint.domainOf(node), count, Integer::sum);
            fewest = UNKNOWN;
        }

        Verdict check(NodeInfo node) {
            String key = constraint.topologyKey();
            String domain = node.label(key);
            if (domain == null) {
                return Verdict.unresolvable(REASON + " (missing required label)", () -> "the node has no label " + key);
            }
            if (fewest == UNKNOWN) {
                fewest = counts.size() < Math.max(1, constraint.minDomains()) ? 0 : Collections.min(counts.values());
            }
            int here = counts.getOrDefault(domain, 0) + itself;
            int least = fewest;
            return here - least <= constraint.maxSkew()
                    ? Verdict.FITS
                    : Verdict.unschedulable(
                            REASON,
                            () -> key + "=" + domain + " would have " + here + " matching Pods and the emptiest domain "
                                    + least + ", but maxSkew is " + constraint.maxSkew());
        }
    }
}
