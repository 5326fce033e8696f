package dev.kubesim.engine.model;

import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** What a whole Pod asks for, as the scheduler, the kubelet and quotas all count it. */
public final class PodResources {
    private PodResources() {}

    public static SortedMap<String, Quantity> requests(Pod pod) {
        return requests(pod, Container::requests);
    }

    /** The same, where the caller decides what each container counts as. */
    public static SortedMap<String, Quantity> requests(Pod pod, Function<Container, JsonObject> ofContainer) {
        SortedMap<String, Quantity> total = total(pod, ofContainer, "requests");
        add(pod.spec().object("overhead"), total);
        return total;
    }

    public static SortedMap<String, Quantity> limits(Pod pod) {
        SortedMap<String, Quantity> total = total(pod, Container::limits, "limits");
        pod.spec()
                .object("overhead")
                .forEach((name, amount) ->
                        total.computeIfPresent(name, (unused, limit) -> limit.plus(Quantity.from(amount))));
        return total;
    }

    /**
     * The larger of all that run together and of any init container beside the sidecars before it. A sidecar of 1, an
     * init container of 4 and an app of 2 give max(1 + 2, 1 + 4) = 5. Pod-level resources replace the result.
     */
    private static SortedMap<String, Quantity> total(
            Pod pod, Function<Container, JsonObject> ofContainer, String field) {
        SortedMap<String, Quantity> running = new TreeMap<>();
        SortedMap<String, Quantity> peak = new TreeMap<>();
        for (Container container : pod.initContainers()) {
            SortedMap<String, Quantity> step = container.isSidecar() ? running : new TreeMap<>(running);
            add(ofContainer.apply(container), step);
            step.forEach((name, amount) -> peak.merge(name, amount, Quantity::max));
        }
        pod.containers().forEach(container -> add(ofContainer.apply(container), running));
        peak.forEach((name, amount) -> running.merge(name, amount, Quantity::max));
        pod.spec().at("resources", field).forEach((name, amount) -> running.put(name, Quantity.from(amount)));
        return running;
    }

    private static void add(JsonObject resources, SortedMap<String, Quantity> total) {
        resources.forEach((name, amount) -> total.merge(name, Quantity.from(amount), Quantity::plus));
    }
}
