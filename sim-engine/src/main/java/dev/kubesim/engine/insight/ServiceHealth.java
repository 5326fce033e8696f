package dev.kubesim.engine.insight;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.EndpointSlice;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Service;
import dev.kubesim.engine.network.Forecast;
import dev.kubesim.engine.text.Work;
import java.util.Comparator;
import java.util.List;

/**
 * A Service's endpoints, and what would become of a request to it from outside.
 *
 * @param failure why the first port that does not always answer fails; "" if all answer
 */
public record ServiceHealth(Service service, List<EndpointSlice.Endpoint> endpoints, String failure) {
    private static final int MAX_LISTED = 200;

    /** They share one limit of work. Those that come after it has been reached say so. */
    public static List<ServiceHealth> ofAll(List<Service> services, Sources sources) {
        return sources.store()
                .limited(() -> services.stream()
                        .map(service -> {
                            try {
                                return of(service, sources);
                            } catch (Work.Exceeded e) {
                                return new ServiceHealth(
                                        service,
                                        endpointsOf(service, sources),
                                        "KubeSim gave up trying the Services' ports: " + e.getMessage());
                            }
                        })
                        .toList());
    }

    static ServiceHealth of(Service service, Sources sources) {
        String failure = !service.hasClusterIp()
                ? ""
                : service.ports().stream()
                        .map(port -> sources.network().forecast(service, port))
                        .filter(forecast -> forecast.successRate() < 1)
                        .map(Forecast::reason)
                        .findFirst()
                        .orElse("");
        return new ServiceHealth(service, endpointsOf(service, sources), failure);
    }

    private static List<EndpointSlice.Endpoint> endpointsOf(Service service, Sources sources) {
        return sources
                .store()
                .select(EndpointSlice.KIND, service.namespace(), EndpointSlice.ofService(service.name()))
                .stream()
                .flatMap(slice -> slice.endpoints().stream())
                .toList();
    }

    public long readyEndpoints() {
        return endpoints.stream().filter(EndpointSlice.Endpoint::isReady).count();
    }

    public boolean isReachable() {
        return failure.isEmpty() && (service.hasClusterIp() || service.isExternalName() || readyEndpoints() > 0);
    }

    JsonObject toJson() {
        String health = isReachable() ? "healthy" : readyEndpoints() > 0 ? "degraded" : "down";
        return Overview.named(service)
                .withAll(JsonObject.of(
                        "type", service.type(),
                        "clusterIP", service.clusterIp(),
                        "ports", Lists.transform(service.ports(), Service.Port::port),
                        "health", health,
                        "reason", failure,
                        "readyEndpoints", readyEndpoints(),
                        "totalEndpoints", endpoints.size(),
                        "endpoints",
                                endpoints.stream()
                                        .sorted(Comparator.comparing(
                                                endpoint -> endpoints.size() > MAX_LISTED && endpoint.isReady()))
                                        .limit(MAX_LISTED)
                                        .map(endpoint -> JsonObject.of(
                                                "pod",
                                                endpoint.targetName(),
                                                "ip",
                                                endpoint.address(),
                                                "node",
                                                endpoint.nodeName(),
                                                "ready",
                                                endpoint.isReady()))
                                        .toList()));
    }
}
