package dev.kubesim.engine.scheduler.framework;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Pod;

/** A set of Pods to count by node. Affinity counts terminating Pods; spreading does not. */
public record PodQuery(ImmutableSortedSet<String> namespaces, LabelSelector selector, boolean countsTerminating) {
    public boolean matches(Pod pod) {
        return namespaces.contains(pod.namespace())
                && selector.matches(pod.labels())
                && (countsTerminating || !pod.isTerminating());
    }

    /** The Pods that both match. */
    public PodQuery and(PodQuery other) {
        LabelSelector both = selector.matchesNothing() || other.selector.matchesNothing()
                ? LabelSelector.NOTHING
                : LabelSelector.of(
                        ImmutableList.copyOf(Iterables.concat(selector.requirements(), other.selector.requirements())));
        return new PodQuery(
                ImmutableSortedSet.copyOf(Sets.intersection(namespaces, other.namespaces)),
                both,
                countsTerminating && other.countsTerminating);
    }
}
