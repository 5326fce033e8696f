package dev.kubesim.engine.network;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.EndpointSlice;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Service;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A Service and its EndpointSlices as kube-proxy last saw them. */
record ServiceRules(JsonObject serviceJson, List<JsonObject> slices) {
    record Backend(String ip, int port, String node, JsonObject hints) {}

    static ServiceRules of(Service service, StoreReader store) {
        return new ServiceRules(
                service.json(),
                store.select(EndpointSlice.KIND, service.namespace(), EndpointSlice.ofService(service.name())).stream()
                        .map(EndpointSlice::json)
                        .toList());
    }

    Service service() {
        return new Service(serviceJson);
    }

    List<String> addresses() {
        Service service = service();
        return Stream.of(List.of(service.clusterIp()), service.spec().strings("externalIPs"), service.loadBalancerIps())
                .flatMap(List::stream)
                .filter(Addresses::isAddress)
                .toList();
    }

    /** The ready endpoints. With none, those that are terminating but still serve are better than nothing. */
    List<Backend> backends(Service.Port port, Predicate<Backend> eligible) {
        List<Backend> ready =
                matching(port, EndpointSlice.Endpoint::isReady).filter(eligible).toList();
        return ready.isEmpty()
                ? matching(port, endpoint -> endpoint.isServing() && endpoint.isTerminating())
                        .filter(eligible)
                        .toList()
                : ready;
    }

    /** Those that the hints keep for a node or else for its zone, if every backend has such a hint and any is left. */
    List<Backend> backendsNear(Node node, Service.Port port) {
        List<Backend> all = backends(port, backend -> true);
        return hinted(all, backend -> backend.hints().objects("forNodes"), node.name())
                .or(() -> hinted(
                        all,
                        backend -> backend.hints().objects("forZones"),
                        node.labels().string(Node.ZONE)))
                .orElse(all);
    }

    private static Optional<List<Backend>> hinted(
            List<Backend> all, Function<Backend, List<JsonObject>> hints, String place) {
        return all.stream().anyMatch(backend -> hints.apply(backend).isEmpty())
                ? Optional.empty()
                : Optional.of(all.stream()
                                .filter(backend -> hints.apply(backend).stream()
                                        .anyMatch(hint -> hint.string("name").equals(place)))
                                .toList())
                        .filter(near -> !near.isEmpty());
    }

    /** What a load balancer's health check is told. */
    long readyOn(String node) {
        return allReady().stream()
                .filter(backend -> backend.node().equals(node))
                .map(Backend::ip)
                .distinct()
                .count();
    }

    long nanosToFindBackends() {
        return slices.stream()
                .mapToLong(slice -> 300
                        + 50L * slice.array("ports").size()
                        + 200L * slice.array("endpoints").size())
                .sum();
    }

    Set<Backend> allReady() {
        return service().ports().stream()
                .flatMap(port -> matching(port, EndpointSlice.Endpoint::isReady))
                .collect(toImmutableSet());
    }

    /** Why a port has no backend. */
    String whyEmpty(Service.Port port) {
        Service service = service();
        long listed = slices.stream()
                .mapToLong(slice -> slice.array("endpoints").size())
                .sum();
        String why;
        if (listed == 0) {
            why = service.selectsPods()
                    ? "no running Pod matches its selector " + service.selector()
                    : "it has no selector, and nobody has written any";
        } else if (matching(port, endpoint -> true).findAny().isEmpty()) {
            why = "none of its Pods has the target port "
                    + port.json().get("targetPort").asText();
        } else {
            why = backends(port, backend -> true).isEmpty()
                    ? "none of its " + listed + " is ready"
                    : "its traffic policy is Local, and none is on this node";
        }
        return "Service " + service.key() + " has no endpoint to use: " + why;
    }

    private Stream<Backend> matching(Service.Port port, Predicate<EndpointSlice.Endpoint> state) {
        return slices.stream()
                .map(EndpointSlice::new)
                .flatMap(slice -> slice.ports().stream()
                        .filter(offered -> offered.string("name").equals(port.name())
                                && offered.string("protocol").equals(port.protocol()))
                        .flatMap(offered -> slice.endpoints().stream()
                                .filter(state)
                                .map(endpoint -> new Backend(
                                        endpoint.address(),
                                        offered.integer("port"),
                                        endpoint.nodeName(),
                                        endpoint.json().object("hints")))));
    }
}
