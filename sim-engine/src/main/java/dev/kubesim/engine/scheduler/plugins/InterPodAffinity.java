package dev.kubesim.engine.scheduler.plugins;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.scheduler.framework.AffinityTerm;
import dev.kubesim.engine.scheduler.framework.Changes;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.FilterPlugin;
import dev.kubesim.engine.scheduler.framework.NodeFilter;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.PodQuery;
import dev.kubesim.engine.scheduler.framework.Verdict;
import java.util.List;

/** Required affinity and anti-affinity between Pods. Anti-affinity binds both ways: other Pods' terms count too. */
final class InterPodAffinity implements FilterPlugin {
    @Override
    public String name() {
        return "InterPodAffinity";
    }

    @Override
    public NodeFilter filterFor(PodInfo pod, ClusterView cluster) {
        return new Filter(pod, cluster);
    }

    @Override
    public boolean isRelevant(Change change) {
        return Changes.ofPlacedPod(change)
                || Changes.ofNode(change, Node::labels)
                || (change.kind().equals(Kinds.NAMESPACE) && change.changed(json -> new Resource(json).labels()));
    }

    @Override
    public boolean mayHelp(Change change, Pod pod) {
        // A newcomer can satisfy an affinity, but never lifts an anti-affinity.
        JsonObject before = change.before();
        boolean arrival = change.kind().equals(Kinds.POD)
                && !Changes.podLeft(change)
                && (before == null || !new Pod(before).isBound());
        return !arrival
                || AffinityTerm.of(pod).stream()
                        .filter(term -> term.type() == AffinityTerm.Type.REQUIRED_AFFINITY)
                        .anyMatch(term -> term.selector().matches(new Pod(change.latest()).labels()));
    }

    private static final class Filter implements NodeFilter {
        private final Pod pod;
        private final StoreReader store;
        private final List<AffinityTerm> affinity;
        private final List<AffinityTerm> antiAffinity;
        private final DomainSums wanted = new DomainSums();
        private final DomainSums avoided = new DomainSums();
        private final DomainSums avoidingIt = new DomainSums();

        Filter(PodInfo info, ClusterView cluster) {
            pod = info.pod();
            store = cluster.store();
            affinity = info.affinityTerms(AffinityTerm.Type.REQUIRED_AFFINITY);
            antiAffinity = info.affinityTerms(AffinityTerm.Type.REQUIRED_ANTI_AFFINITY);
            // As in Kubernetes, one and the same Pod must match every affinity term.
            affinity.stream()
                    .map(term -> term.query(store))
                    .reduce(PodQuery::and)
                    .map(cluster::count)
                    .ifPresent(nodes -> affinity.forEach(term -> wanted.addAll(term.topologyKey(), nodes, 1)));
            antiAffinity.forEach(term -> avoided.addAll(term.topologyKey(), cluster.count(term.query(store)), 1));
            cluster.placedTerms().forEach((term, nodes) -> {
                if (repelsPod(term)) {
                    avoidingIt.addAll(term.topologyKey(), nodes, 1);
                }
            });
        }

        private boolean repelsPod(AffinityTerm term) {
            return term.type() == AffinityTerm.Type.REQUIRED_ANTI_AFFINITY && term.matches(pod, store);
        }

        private boolean isWanted(Pod other) {
            return affinity.stream().allMatch(term -> term.matches(other, store));
        }

        @Override
        public void suppose(PodInfo other, NodeInfo node, int delta) {
            if (isWanted(other.pod())) {
                affinity.forEach(term -> wanted.add(term.topologyKey(), node, delta));
            }
            antiAffinity.stream()
                    .filter(term -> term.matches(other.pod(), store))
                    .forEach(term -> avoided.add(term.topologyKey(), node, delta));
            other.affinityTerms().stream()
                    .filter(this::repelsPod)
                    .forEach(term -> avoidingIt.add(term.topologyKey(), node, delta));
        }

        @Override
        public Verdict check(NodeInfo node) {
            if (affinity.isEmpty() && avoided.isEmpty() && avoidingIt.isEmpty()) {
                return Verdict.FITS;
            }
            for (AffinityTerm term : affinity) {
                // The first of a group of Pods that want each other would otherwise never start.
                if (node.label(term.topologyKey()) == null
                        || (wanted.at(term.topologyKey(), node) == 0 && !(wanted.total() == 0 && isWanted(pod)))) {
                    return Verdict.unresolvable(
                            "node(s) didn't match pod affinity rules",
                            () -> "the node's domain has none of the " + term);
                }
            }
            if (avoided.at(node) > 0) {
                return Verdict.unschedulable(
                        "node(s) didn't match pod anti-affinity rules",
                        () -> "Pods that it must avoid are in " + avoided.describe(node));
            }
            if (avoidingIt.at(node) > 0) {
                return Verdict.unschedulable(
                        "node(s) didn't satisfy existing pods anti-affinity rules",
                        () -> "Pods that must avoid it are in " + avoidingIt.describe(node));
            }
            return Verdict.FITS;
        }
    }
}
