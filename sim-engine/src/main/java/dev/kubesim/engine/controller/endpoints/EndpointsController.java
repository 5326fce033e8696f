package dev.kubesim.engine.controller.endpoints;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Pacing;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Service;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps the Endpoints object of each Service that has a selector. Nothing routes by it, but people read it. */
public record EndpointsController(ServicePods pods) implements Controller {
    private static final String NAME = "endpoint-controller";
    private static final String OVER_CAPACITY = "endpoints.kubernetes.io/over-capacity";
    private static final int MAX_ADDRESSES = 1000;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Watch> watches() {
        return List.of(Watch.self(Service.KIND), pods.watchPods(), new Watch(Kinds.ENDPOINTS, (change, store, keys) -> {
            if (change.isDeletion()) {
                keys.accept(change.key());
            }
        }));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        Optional<Service> found = api.find(Service.KIND, key);
        if (found.isEmpty()) {
            api.find(Kinds.ENDPOINTS, key).ifPresent(endpoints -> api.delete(Kinds.ENDPOINTS, endpoints));
        }
        return found.filter(Service::selectsPods)
                .map(service -> Pacing.paced(ServicePods.estimate(service, api), api.now(), () -> sync(service, api)))
                .orElse(Outcome.done());
    }

    private Outcome sync(Service service, Api api) {
        Collection<Pod> listed = pods.listed.of(service, api);
        List<JsonObject> subsets = subsets(service, Iterables.limit(listed, MAX_ADDRESSES));
        JsonObject labels = ServicePods.inheritedLabels(service).with("endpoints.kubernetes.io/managed-by", NAME);
        Optional<Resource> existing = api.find(Kinds.ENDPOINTS, service.key());
        Resource old = existing.orElseGet(() -> new Resource(Kinds.ENDPOINTS.newObject(service.key())));
        if (old.labels().equals(labels)
                && ImmutableSet.copyOf(old.json().objects("subsets")).equals(ImmutableSet.copyOf(subsets))) {
            return Outcome.done();
        }
        JsonObject annotations = ServicePods.triggeredNow(old.annotations(), api)
                .with(OVER_CAPACITY, listed.size() > MAX_ADDRESSES ? "truncated" : null);
        JsonObject endpoints = old.json()
                .with("metadata", old.metadata().with("labels", labels).with("annotations", annotations))
                .withUnlessEmpty("subsets", subsets);
        if (existing.isPresent()) {
            api.update(Kinds.ENDPOINTS, endpoints);
        } else {
            api.create(Kinds.ENDPOINTS, endpoints);
        }
        return Outcome.done();
    }

    private static List<JsonObject> subsets(Service service, Iterable<Pod> pods) {
        Map<List<JsonObject>, List<Pod>> byPorts = new LinkedHashMap<>();
        for (Pod pod : pods) {
            List<JsonObject> ports = ServicePods.portsOn(pod, service).stream()
                    .map(port -> port.withUnlessEmpty("name", port.get("name")))
                    .toList();
            if (!ports.isEmpty() || service.ports().isEmpty()) {
                byPorts.computeIfAbsent(ports, unused -> new ArrayList<>()).add(pod);
            }
        }
        return byPorts.entrySet().stream()
                .map(group -> JsonObject.EMPTY
                        .withUnlessEmpty("ports", group.getKey())
                        .withUnlessEmpty("addresses", addresses(service, group.getValue(), true))
                        .withUnlessEmpty("notReadyAddresses", addresses(service, group.getValue(), false)))
                .toList();
    }

    private static List<JsonObject> addresses(Service service, List<Pod> pods, boolean ready) {
        return pods.stream()
                .filter(pod -> ListedPods.isReady(pod, service) == ready)
                .map(pod -> ServicePods.identity(pod, service).with("ip", pod.ip()))
                .toList();
    }
}
