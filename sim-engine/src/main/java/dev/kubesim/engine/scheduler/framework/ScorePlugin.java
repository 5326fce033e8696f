package dev.kubesim.engine.scheduler.framework;

import java.util.List;
import java.util.Optional;

/** One concern that makes some of the nodes that fit more attractive than others. */
public interface ScorePlugin {
    String name();

    int weight();

    /** Empty where the plugin has nothing to say about this Pod. */
    Optional<NodeScorer> scorerFor(PodInfo pod, List<NodeInfo> feasible, ClusterView cluster);

    Normalization normalization();
}
