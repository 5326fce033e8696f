package dev.kubesim.engine.controller.loadbalancer;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Service;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Gives each Service of type LoadBalancer an address, unless it names a class that someone else must serve. */
public final class LoadBalancerController implements Controller {
    private static final String NAME = "service-controller";

    /** Both are reserved for documentation. The first ten addresses of each are kept for other uses. */
    private static final List<String> RANGES = List.of("203.0.113.", "198.51.100.");

    private final Provisioning provisioning;

    public LoadBalancerController(Kernel kernel) {
        provisioning = kernel.state(NAME, Provisioning.class, Provisioning::new);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Watch> watches() {
        return List.of(Watch.self(Service.KIND));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        return api.find(Service.KIND, key)
                .filter(service -> service.serviceSpec().isLoadBalancer()
                        && service.spec().string("loadBalancerClass").isEmpty()
                        && service.loadBalancerIps().isEmpty())
                .map(service -> provisioning.await(key, api.now(), () -> assign(service, api)))
                .orElseGet(() -> provisioning.cancel(key));
    }

    private static void assign(Service service, Api api) {
        Set<String> taken = api.list(Service.KIND).stream()
                .flatMap(other -> other.loadBalancerIps().stream())
                .collect(toImmutableSet());
        String asked = service.spec().string("loadBalancerIP");
        Optional<String> free = RANGES.stream()
                .flatMap(range -> IntStream.range(10, 255).mapToObj(host -> range + host))
                .filter(address -> !taken.contains(address) && (asked.isEmpty() || asked.equals(address)))
                .findFirst();
        api.recordNormal(service, "EnsuringLoadBalancer", "Ensuring load balancer");
        if (free.isEmpty()) {
            String cause = (asked.isEmpty() ? "no address is" : asked + " is not")
                    + " free in 203.0.113.10-254 or 198.51.100.10-254";
            api.recordWarning(service, "SyncLoadBalancerFailed", "Error syncing load balancer: " + cause);
            throw ApiException.badRequest(cause);
        }
        JsonObject balancer = JsonObject.of("ingress", List.of(JsonObject.of("ip", free.get(), "ipMode", "VIP")));
        api.updateStatus(Service.KIND, service, service.status().with("loadBalancer", balancer));
        api.recordNormal(service, "EnsuredLoadBalancer", "Ensured load balancer");
        api.decide(service, "Gave it a load balancer at " + free.get(), JsonObject.of("ip", free.get()));
    }
}
