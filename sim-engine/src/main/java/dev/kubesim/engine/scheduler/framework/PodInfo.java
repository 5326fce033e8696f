package dev.kubesim.engine.scheduler.framework;

import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.ContainerStatus;
import dev.kubesim.engine.model.HostPort;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import java.util.List;

/**
 * A Pod with what the plugins need of it worked out once.
 *
 * @param scoredRequests as {@code requests}, but a container that asks for nothing counts as 100m and 200Mi, so that
 *     such Pods spread too
 */
public record PodInfo(
        Pod pod, Amounts requests, Amounts scoredRequests, List<HostPort> hostPorts, List<AffinityTerm> affinityTerms) {
    private static final JsonObject SCORED_DEFAULTS = JsonObject.of("cpu", "100m", "memory", "200Mi");

    public static PodInfo of(Pod pod) {
        Amounts requests = requestsOf(pod);
        Amounts scored =
                Amounts.of(PodResources.requests(pod, container -> SCORED_DEFAULTS.withAll(held(pod, container))));
        return new PodInfo(
                pod, requests, scored.equals(requests) ? requests : scored, HostPort.of(pod), AffinityTerm.of(pod));
    }

    private static Amounts requestsOf(Pod pod) {
        return Amounts.of(PodResources.requests(pod, container -> held(pod, container)));
    }

    /** While a resize is under way, a container holds the larger of what it has and what it wants. */
    private static JsonObject held(Pod pod, Container container) {
        JsonObject wanted = container.requests();
        for (ContainerStatus status : pod.containerStatuses()) {
            if (status.name().equals(container.name())) {
                JsonObject actual = status.requests();
                return wanted.withAll(actual.mapValues((name, amount) ->
                        Quantity.from(amount).compareTo(Quantity.from(wanted.get(name))) > 0 || !wanted.has(name)
                                ? amount
                                : wanted.get(name)));
            }
        }
        return wanted;
    }

    /** Whether a new version of a Pod differs in nothing that scheduling counts, as most status updates do. */
    public static boolean countsTheSame(Pod before, Pod after) {
        return before.spec().equals(after.spec())
                && before.labels().equals(after.labels())
                && before.isTerminating() == after.isTerminating()
                && before.isFinished() == after.isFinished()
                && (after.generation() <= 1
                        || before.status().equals(after.status())
                        || requestsOf(before).equals(requestsOf(after)));
    }

    PodInfo withPod(Pod newer) {
        return new PodInfo(newer, requests, scoredRequests, hostPorts, affinityTerms);
    }

    public List<AffinityTerm> affinityTerms(AffinityTerm.Type type) {
        return affinityTerms.isEmpty()
                ? affinityTerms
                : affinityTerms.stream().filter(term -> term.type() == type).toList();
    }
}
