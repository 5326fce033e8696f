package dev.kubesim.engine.controller.endpoints;

import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.model.EndpointSlice;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Service;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * For each large Service, the Pods that have changed since its slices were last right. Forgetting them costs only a
 * pass over all its Pods, so snapshots do not hold them.
 */
final class ChangedPods {
    /** They pile up while the controller is stopped. */
    private static final int MAX_NAMES = 10_000;

    private record Settled(
            Service service, LabelSelector selector, List<EndpointSlice> slices, SortedSet<String> changed) {}

    private final Map<ObjectKey, Settled> byService = new LinkedHashMap<>();

    ChangedPods(ApiServer server) {
        server.onChange(Kinds.POD, this::follow);
        server.onChange(Service.KIND, change -> byService.remove(change.key()));
        server.onChange(Kinds.NODE, change -> {
            // An endpoint shows its node's zone.
            if (!byService.isEmpty() && change.changed(node -> new Resource(node).labels())) {
                byService.clear();
            }
        });
    }

    /** Notes that these slices are right for the Service as things stand. */
    void settle(Service service, List<EndpointSlice> slices) {
        byService.put(service.key(), new Settled(service, service.selector(), slices, new TreeSet<>()));
    }

    /** Their names, unless they are not known or more than Pods has changed. It forgets them. */
    Optional<SortedSet<String>> take(Service service, List<EndpointSlice> slices) {
        return Optional.ofNullable(byService.remove(service.key()))
                .filter(settled -> settled.slices().equals(slices))
                .map(Settled::changed);
    }

    private void follow(Change change) {
        if (byService.isEmpty() || !ServicePods.altersAnEndpoint(change)) {
            return;
        }
        for (Settled settled : byService.values()) {
            for (JsonObject version : change.versions()) {
                if (ServicePods.isBehind(settled.service(), settled.selector(), new Pod(version))) {
                    settled.changed().add(change.key().name());
                }
            }
        }
        byService.values().removeIf(settled -> settled.changed().size() > MAX_NAMES);
    }
}
