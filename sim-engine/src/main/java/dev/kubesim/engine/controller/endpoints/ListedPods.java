package dev.kubesim.engine.controller.endpoints;

import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Service;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The Pods that a Service's Endpoints list, ready ones first and then by address. For a large Service the order follows
 * the store, so a pass reads only as many Pods as fit. It is derived, and snapshots do not hold it.
 */
final class ListedPods {
    private record Listing(Service service, LabelSelector selector, SortedSet<Pod> pods) {
        boolean includes(Pod pod) {
            return ServicePods.isBehind(service, selector, pod)
                    && (service.publishesNotReadyAddresses() || !pod.isTerminating());
        }
    }

    private final Map<ObjectKey, Listing> byService = new LinkedHashMap<>();

    ListedPods(ApiServer server) {
        server.onChange(Kinds.POD, this::follow);
        server.onChange(Service.KIND, change -> byService.remove(change.key()));
    }

    static boolean isReady(Pod pod, Service service) {
        return service.publishesNotReadyAddresses() || pod.isReady();
    }

    Collection<Pod> of(Service service, StoreReader store) {
        Listing listing = byService.remove(service.key());
        if (listing == null) {
            listing = new Listing(
                    service,
                    service.selector(),
                    new TreeSet<>(Comparator.comparing((Pod pod) -> !isReady(pod, service))
                            .thenComparing(Pod::ip)
                            .thenComparing(Pod::name)));
            ServicePods.behind(service, store).stream()
                    .filter(listing::includes)
                    .forEach(listing.pods()::add);
        }
        if (listing.pods().size() >= ServicePods.SMALLEST_FOLLOWED) {
            byService.put(service.key(), listing);
        }
        return listing.pods();
    }

    private void follow(Change change) {
        if (byService.isEmpty() || !ServicePods.altersAnEndpoint(change)) {
            return;
        }
        for (Listing listing : byService.values()) {
            Optional.ofNullable(change.before())
                    .map(Pod::new)
                    .filter(listing::includes)
                    .ifPresent(listing.pods()::remove);
            Optional.ofNullable(change.after())
                    .map(Pod::new)
                    .filter(listing::includes)
                    .ifPresent(listing.pods()::add);
        }
    }
}
