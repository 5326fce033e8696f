package dev.kubesim.engine.scheduler.plugins;

import dev.kubesim.engine.scheduler.framework.AffinityTerm;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.NodeScorer;
import dev.kubesim.engine.scheduler.framework.Normalization;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.ScorePlugin;
import java.util.List;
import java.util.Optional;

/** Sums the weights of the Pod's preferences for the Pods in a node's domains, and of theirs for it. */
final class InterPodAffinityScore implements ScorePlugin {
    @Override
    public String name() {
        return "InterPodAffinity";
    }

    @Override
    public int weight() {
        return 2;
    }

    @Override
    public Optional<NodeScorer> scorerFor(PodInfo pod, List<NodeInfo> feasible, ClusterView cluster) {
        DomainSums weights = new DomainSums();
        for (AffinityTerm term : pod.affinityTerms(AffinityTerm.Type.PREFERRED)) {
            weights.addAll(term.topologyKey(), cluster.count(term.query(cluster.store())), term.weight());
        }
        cluster.placedTerms().forEach((term, nodes) -> {
            if (term.weight() != 0 && term.matches(pod.pod(), cluster.store())) {
                weights.addAll(term.topologyKey(), nodes, term.weight());
            }
        });
        return weights.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new NodeScorer(weights::at, node -> "weights of the terms met: " + weights.describe(node)));
    }

    @Override
    public Normalization normalization() {
        return Normalization.BETWEEN_EXTREMES;
    }
}
