package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodDisruptionBudget;
import dev.kubesim.engine.text.Timestamps;
import java.util.List;
import java.util.Optional;

/** The {@code pods/eviction} subresource: a deletion that the Pod's disruption budget must allow. */
final class Evictions {
    private static final int RETRY_AFTER_SECONDS = 10;

    private Evictions() {}

    static JsonObject create(Registry registry, ObjectKey key, JsonObject eviction, Caller requester) {
        JsonObject options = eviction.object("deleteOptions");
        Caller caller = options.array("dryRun").isEmpty() ? requester : requester.asDryRun();
        ResourceType pods = registry.catalog().of(Kinds.POD);
        registry.admit(Write.Operation.CREATE, Kinds.POD, key, "eviction", eviction, caller);
        Pod pod = new Pod(registry.get(pods, key));

        // A refusal by the deletion itself must not cost the budget anything.
        registry.delete(pods, key, options, caller.asDryRun());
        if (pod.isActive() && !pod.phase().equals("Pending")) {
            budgetOf(registry, pod)
                    .filter(budget -> pod.isReady() || !budget.letsUnhealthyGo())
                    .ifPresent(budget -> spend(registry, budget, pod, caller));
        }
        JsonObject status = Condition.of("DisruptionTarget", true, "EvictionByEvictionAPI", "Eviction API: evicting")
                .setIn(pod.status(), registry.kernel().now());
        JsonObject marked = pods.normalize(pod.json().with("status", status), pod.json());
        if (!marked.equals(pod.json())) {
            registry.commit(Kinds.POD, key, marked, caller);
        }
        registry.delete(pods, key, options.without("preconditions"), caller);
        return Statuses.success().with("code", 201);
    }

    private static Optional<PodDisruptionBudget> budgetOf(Registry registry, Pod pod) {
        List<PodDisruptionBudget> budgets = registry.reader().list(PodDisruptionBudget.KIND, pod.namespace()).stream()
                .filter(budget -> budget.selector().matches(pod.labels()))
                .toList();
        if (budgets.size() > 1) {
            throw Statuses.unclassified(
                    "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.");
        }
        return budgets.stream().findFirst();
    }

    private static void spend(Registry registry, PodDisruptionBudget budget, Pod pod, Caller caller) {
        JsonObject status = budget.status();
        int allowed = budget.disruptionsAllowed();
        if (!budget.isObserved()) {
            throw tooManyRequests(budget, "is still being processed by the server.", RETRY_AFTER_SECONDS);
        } else if (allowed <= 0) {
            throw tooManyRequests(
                    budget,
                    "needs " + budget.desiredHealthy() + " healthy pods and has " + budget.currentHealthy()
                            + " currently",
                    0);
        } else if (caller.dryRun()) {
            return;
        }
        long now = registry.kernel().now();
        JsonObject spent = status.with("disruptionsAllowed", allowed - 1)
                .update("disruptedPods", disrupted -> disrupted.with(pod.name(), Timestamps.format(now)));
        if (allowed == 1) {
            JsonObject exhausted = Condition.of("DisruptionAllowed", false, "InsufficientPods", "")
                    .json();
            spent = new Condition(exhausted.with("observedGeneration", budget.generation())).setIn(spent, now);
        }
        ResourceType budgets = registry.catalog().of(Kinds.POD_DISRUPTION_BUDGET);
        registry.update(
                budgets,
                "status",
                budget.json(),
                budgets.normalize(budget.json().with("status", spent), budget.json()),
                Caller.SERVER);
    }

    private static ApiException tooManyRequests(PodDisruptionBudget budget, String state, int retryAfterSeconds) {
        JsonObject cause = JsonObject.of(
                "reason", "DisruptionBudget", "message", "The disruption budget " + budget.name() + " " + state);
        return ApiException.of(
                429,
                "TooManyRequests",
                "Cannot evict pod as it would violate the pod's disruption budget.",
                JsonObject.of("causes", List.of(cause)).withUnlessEmpty("retryAfterSeconds", retryAfterSeconds));
    }
}
