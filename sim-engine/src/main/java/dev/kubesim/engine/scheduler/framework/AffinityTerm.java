package dev.kubesim.engine.scheduler.framework;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import java.util.List;

/**
 * One term of a Pod's affinity or anti-affinity to other Pods. The replicas of a workload have equal terms.
 *
 * @param weight what a match adds to a node's score: negative for a preferred anti-affinity
 */
public record AffinityTerm(
        Type type,
        int weight,
        String topologyKey,
        LabelSelector selector,
        List<String> namespaces,
        LabelSelector namespaceSelector) {
    /** What another Pod's required affinity adds to the score of a node that would satisfy it. */
    private static final int HARD_AFFINITY_WEIGHT = 1;

    /** How a term binds. */
    public enum Type {
        REQUIRED_AFFINITY,
        REQUIRED_ANTI_AFFINITY,
        PREFERRED
    }

    public static List<AffinityTerm> of(Pod pod) {
        ImmutableList.Builder<AffinityTerm> terms = ImmutableList.builder();
        JsonObject affinity = pod.spec().object("affinity");
        for (boolean attracts : new boolean[] {true, false}) {
            JsonObject rules = affinity.object(attracts ? "podAffinity" : "podAntiAffinity");
            for (JsonObject term : rules.objects("requiredDuringSchedulingIgnoredDuringExecution")) {
                terms.add(
                        attracts
                                ? of(pod, Type.REQUIRED_AFFINITY, HARD_AFFINITY_WEIGHT, term)
                                : of(pod, Type.REQUIRED_ANTI_AFFINITY, 0, term));
            }
            for (JsonObject preference : rules.objects("preferredDuringSchedulingIgnoredDuringExecution")) {
                int weight = preference.integer("weight");
                terms.add(of(pod, Type.PREFERRED, attracts ? weight : -weight, preference.object("podAffinityTerm")));
            }
        }
        return terms.build();
    }

    private static AffinityTerm of(Pod pod, Type type, int weight, JsonObject term) {
        List<String> namespaces = term.strings("namespaces");
        Json namespaceSelector = term.get("namespaceSelector");
        return new AffinityTerm(
                type,
                weight,
                term.string("topologyKey"),
                LabelSelector.from(term.get("labelSelector")),
                namespaces.isEmpty() && namespaceSelector.isNull() ? List.of(pod.namespace()) : namespaces,
                LabelSelector.from(namespaceSelector));
    }

    public boolean matches(Pod pod, StoreReader store) {
        return selector.matches(pod.labels())
                && (namespaces.contains(pod.namespace())
                        || store.find(Kinds.NAMESPACE, ObjectKey.clusterScoped(pod.namespace()))
                                .filter(namespace -> namespaceSelector.matches(namespace.labels()))
                                .isPresent());
    }

    /** The Pods that it matches. */
    public PodQuery query(StoreReader store) {
        ImmutableSortedSet.Builder<String> names = ImmutableSortedSet.naturalOrder();
        names.addAll(namespaces);
        if (!namespaceSelector.matchesNothing()) {
            store.select(Kinds.NAMESPACE, "", namespaceSelector).forEach(namespace -> names.add(namespace.name()));
        }
        return new PodQuery(names.build(), selector, true);
    }

    @Override
    public String toString() {
        return "Pods {" + selector + "} by " + topologyKey;
    }
}
