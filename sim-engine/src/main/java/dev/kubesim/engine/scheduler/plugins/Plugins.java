package dev.kubesim.engine.scheduler.plugins;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.scheduler.framework.FilterPlugin;
import dev.kubesim.engine.scheduler.framework.ScorePlugin;

/** The default profile. */
public final class Plugins {
    /** In the order in which they run: the first refusal is the one that is reported. */
    public static final ImmutableList<FilterPlugin> FILTERS = ImmutableList.of(
            new NodeUnschedulable(),
            new NodeName(),
            new TaintToleration(),
            new NodeAffinityPlugin(),
            new NodePorts(),
            new NodeResourcesFit(),
            new VolumeRestrictions(),
            new VolumeBinding(),
            new PodTopologySpread(),
            new InterPodAffinity());

    public static final ImmutableList<ScorePlugin> SCORES = ImmutableList.of(
            new TaintToleration(),
            new NodeAffinityPlugin(),
            new PodTopologySpreadScore(),
            new InterPodAffinityScore(),
            new LeastAllocated(),
            new BalancedAllocation(),
            new ImageLocality());

    private Plugins() {}
}
