package dev.kubesim.engine.insight;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.tables.PodSummary;
import dev.kubesim.engine.kernel.Notice;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.kubelet.Inspector;
import java.util.List;
import java.util.OptionalDouble;

/** The numbers above the diagram. */
public final class Counters {
    private static final ImmutableSet<String> EVICTIONS =
            ImmutableSet.of("EvictionByEvictionAPI", "DeletionByTaintManager", "PreemptionByScheduler");

    private static final class State {
        long scheduled;
        long evictions;
    }

    private final Sources sources;
    private final State state;

    public Counters(Sources sources) {
        this.sources = sources;
        this.state = sources.kernel().stateOutsideDigest("counters", State.class, State::new);
        sources.server().onChange(Kinds.POD, this::count);
    }

    private void count(Change change) {
        JsonObject before = change.before();
        if (before == null || change.isDeletion()) {
            return;
        }
        Pod old = new Pod(before);
        Pod pod = new Pod(change.latest());
        state.scheduled += pod.isBound() && !old.isBound() ? 1 : 0;
        state.evictions += isEvicted(pod) && !isEvicted(old) ? 1 : 0;
    }

    private static boolean isEvicted(Pod pod) {
        return EVICTIONS.contains(pod.disruptionReason());
    }

    JsonObject toJson(List<Pod> pods) {
        Inspector.Counters nodes = sources.nodes().counters();
        OptionalDouble success = sources.network().traffic().recentSuccessRate();
        return JsonObject.of(
                "pods",
                pods.size(),
                "podsReady",
                pods.stream().filter(Pod::isReady).count(),
                "podsInTrouble",
                pods.stream()
                        .filter(pod -> PodHealth.of(
                                        pod, PodSummary.of(pod), sources.store().now())
                                .isInTrouble())
                        .count(),
                "apiRequests",
                sources.server().counters().apiRequests(),
                "revision",
                sources.server().highestResourceVersion(),
                "watchEvents",
                sources.server().counters().watchEvents(),
                "scheduled",
                state.scheduled,
                "unschedulable",
                pods.stream()
                        .flatMap(pod -> pod.condition("PodScheduled").stream())
                        .filter(condition -> condition.reason().equals("Unschedulable"))
                        .count(),
                "restarts",
                nodes.restarts(),
                "oomKills",
                nodes.oomKills(),
                "evictions",
                state.evictions + nodes.evictions(),
                "notices",
                sources.kernel().notices().listed().stream()
                        .filter(notice -> !notice.backstage())
                        .mapToLong(Notice::count)
                        .sum(),
                "clientSuccessRate",
                success.isPresent() ? success.getAsDouble() : null);
    }
}
