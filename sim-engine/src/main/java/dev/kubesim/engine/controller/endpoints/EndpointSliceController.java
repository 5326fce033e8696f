package dev.kubesim.engine.controller.endpoints;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Pacing;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Service;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the EndpointSlices of each Service that has a selector. The garbage collector removes them with it. */
public record EndpointSliceController(ServicePods pods) implements Controller {
    private static final String MANAGER = "endpointslice-controller.k8s.io";

    /** kube-controller-manager --max-endpoints-per-slice. */
    private static final int SLICE_CAPACITY = 100;

    @Override
    public String name() {
        return "endpoint-slice-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(Watch.self(Service.KIND), pods.watchPods(), Slices.watch(MANAGER, name()));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        return api.find(Service.KIND, key)
                .filter(service -> service.selectsPods() && !service.isTerminating())
                .map(service -> Pacing.paced(ServicePods.estimate(service, api), api.now(), () -> sync(service, api)))
                .orElse(Outcome.done());
    }

    private Outcome sync(Service service, Api api) {
        Slices slices = pods.changed
                .take(service, Slices.managedBy(MANAGER, service.key(), api))
                .map(names -> slicesOf(ServicePods.behind(service, names, api), service, api)
                        .keepingAllBut(names))
                // Between several shapes, which is placed first depends on all the Pods.
                .filter(Slices::hasAtMostOneShape)
                .orElseGet(() -> slicesOf(ServicePods.behind(service, api), service, api));
        slices.keepOneEvenIfEmpty();
        if (slices.write(ServicePods.inheritedLabels(service), ServicePods.triggeredNow(JsonObject.EMPTY, api))) {
            api.decide(
                    service,
                    "Updated its EndpointSlices: of the Pods that match " + service.selector() + ", " + slices.total()
                            + " have an address and " + slices.ready() + " are ready",
                    JsonObject.of("endpoints", slices.total(), "ready", slices.ready()));
        }
        if (slices.total() >= ServicePods.SMALLEST_FOLLOWED) {
            pods.changed.settle(service, Slices.managedBy(MANAGER, service.key(), api));
        }
        return Outcome.done();
    }

    private static Slices slicesOf(List<Pod> behind, Service service, Api api) {
        Slices slices = new Slices(service, MANAGER, SLICE_CAPACITY, api);
        behind.forEach(pod -> slices.add(ServicePods.portsOn(pod, service), endpoint(pod, service, api)));
        return slices;
    }

    private static JsonObject endpoint(Pod pod, Service service, Api api) {
        boolean ready = service.publishesNotReadyAddresses() || (pod.isReady() && !pod.isTerminating());
        String zone = api.find(Kinds.NODE, ObjectKey.clusterScoped(pod.nodeName()))
                .map(node -> node.labels().string(Node.ZONE))
                .orElse("");
        return ServicePods.identity(pod, service)
                .with("addresses", List.of(pod.ip()))
                .with(
                        "conditions",
                        JsonObject.of("ready", ready, "serving", pod.isReady(), "terminating", pod.isTerminating()))
                .withUnlessEmpty("zone", zone)
                .with("hints", hints(service.spec().string("trafficDistribution"), pod.nodeName(), zone));
    }

    private static @Nullable JsonObject hints(String distribution, String node, String zone) {
        JsonObject hints = JsonObject.of(
                "forZones", distribution.isEmpty() || zone.isEmpty() ? null : List.of(JsonObject.of("name", zone)),
                "forNodes", distribution.equals("PreferSameNode") ? List.of(JsonObject.of("name", node)) : null);
        return hints.isEmpty() ? null : hints;
    }
}
