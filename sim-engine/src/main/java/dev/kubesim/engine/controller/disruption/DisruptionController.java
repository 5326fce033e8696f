package dev.kubesim.engine.controller.disruption;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Pacing;
import dev.kubesim.engine.controller.SelectorIndex;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodDisruptionBudget;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Keeps each budget's count of allowed disruptions, which the Eviction API spends. */
public final class DisruptionController implements Controller {

    /** Kubernetes' DeletionTimeout: how long a granted eviction counts if the Pod is never deleted. */
    private static final long GRANT_MILLIS = 120_000;

    private static final String NAME = "disruption-controller";

    private final SelectorIndex<PodDisruptionBudget> budgets;

    /** Kubernetes signs this controller's Events with the name of the whole manager. */
    private final Api recorder;

    public DisruptionController(ApiServer server) {
        budgets = new SelectorIndex<>(server, PodDisruptionBudget.KIND, PodDisruptionBudget::selector);
        Component self = Component.controller(NAME);
        recorder =
                server.client(new Component("controllermanager", "", self.place(), self.fieldManager(), self.user()));
    }

    static boolean isHealthy(Pod pod) {
        return pod.isReady() && !pod.isTerminating();
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Watch> watches() {
        return List.of(Watch.self(PodDisruptionBudget.KIND), new Watch(Kinds.POD, (change, store, keys) -> {
            if (store.count(PodDisruptionBudget.KIND) > 0 && change.changed(json -> whatCounts(new Pod(json)))) {
                change.versions().forEach(pod -> budgets.selecting(new Pod(pod)).forEach(keys));
            }
        }));
    }

    private static List<Object> whatCounts(Pod pod) {
        return List.of(pod.labels(), pod.owners(), pod.isReady(), pod.isTerminating());
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        return api.find(PodDisruptionBudget.KIND, key)
                .map(budget -> Pacing.paced(budget.expectedPods(), api.now(), () -> sync(budget, api)))
                .orElse(Outcome.done());
    }

    private Outcome sync(PodDisruptionBudget budget, Api api) {
        List<Pod> pods = api.select(Kinds.POD, budget.namespace(), budget.selector());
        if (pods.isEmpty()) {
            recorder.recordNormal(budget, "NoPods", "No matching pods found");
        }
        Expectation expectation;
        try {
            expectation = Expectation.of(budget, pods, recorder);
        } catch (ApiException failure) {
            String cause = failure.status().string("message");
            recorder.recordWarning(
                    budget,
                    "CalculateExpectedPodCountFailed",
                    "Failed to calculate the number of expected pods: " + cause);
            write(budget, budget.status(), 0, cause, api);
            return Outcome.done();
        }
        JsonObject granted = standingGrants(budget, pods, api.now());
        long healthy = pods.stream()
                .filter(pod -> isHealthy(pod) && !granted.has(pod.name()))
                .count();
        long allowed = expectation.expected() == 0 ? 0 : Math.max(0, healthy - expectation.desiredHealthy());
        JsonObject counts = JsonObject.of("expectedPods", expectation.expected(), "currentHealthy", healthy)
                .with("desiredHealthy", expectation.desiredHealthy());
        JsonObject status = budget.status()
                .withAll(counts)
                .with("observedGeneration", budget.generation())
                .withUnlessEmpty("disruptedPods", granted);
        write(budget, status, allowed, "", api);
        if (allowed != budget.disruptionsAllowed()) {
            api.decide(
                    budget,
                    "Disruptions allowed: " + allowed + ", since " + healthy + " of " + expectation.expected()
                            + " Pods are healthy and " + expectation.desiredHealthy() + " must be",
                    counts.with("disruptionsAllowed", allowed));
        }
        return granted.keys().stream()
                .map(pod -> Outcome.requeueAt(granted.time(pod).orElse(0) + GRANT_MILLIS))
                .reduce(Outcome.done(), Outcome::orSooner);
    }

    private static JsonObject standingGrants(PodDisruptionBudget budget, List<Pod> pods, long nowMillis) {
        JsonObject granted = budget.disruptedPods();
        Map<String, Json> standing = new TreeMap<>();
        for (Pod pod : pods) {
            OptionalLong since = granted.time(pod.name());
            if (since.isPresent() && !pod.isTerminating() && nowMillis < since.getAsLong() + GRANT_MILLIS) {
                standing.put(pod.name(), granted.get(pod.name()));
            }
        }
        return JsonObject.copyOf(standing);
    }

    private static void write(PodDisruptionBudget budget, JsonObject status, long allowed, String failure, Api api) {
        String reason = allowed > 0 ? "SufficientPods" : "InsufficientPods";
        JsonObject condition = Condition.of(
                        "DisruptionAllowed", allowed > 0, failure.isEmpty() ? reason : "SyncFailed", "")
                .json()
                .with("message", failure)
                .withUnlessEmpty("observedGeneration", status.get("observedGeneration"));
        api.updateStatus(
                PodDisruptionBudget.KIND,
                budget,
                new Condition(condition).setIn(status.with("disruptionsAllowed", allowed), api.now()));
    }
}
