package dev.kubesim.engine.controller.endpoints;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.EndpointSlice;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Service;
import dev.kubesim.engine.model.WellKnown;
import java.util.List;

/** Copies hand-written Endpoints of a Service without a selector into EndpointSlices, which are what proxies read. */
public final class MirroringController implements Controller {
    private static final String MANAGER = "endpointslicemirroring-controller.k8s.io";

    /** kube-controller-manager --mirroring-max-endpoints-per-subset. */
    private static final int SLICE_CAPACITY = 1000;

    @Override
    public String name() {
        return "endpoint-slice-mirroring-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(
                Watch.self(Service.KIND),
                new Watch(
                        Kinds.ENDPOINTS,
                        (change, store, keys) -> store.find(Service.KIND, change.key())
                                .filter(service -> !service.selectsPods())
                                .ifPresent(service -> keys.accept(service.key()))),
                Slices.watch(MANAGER, name()));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        api.find(Service.KIND, key)
                .filter(service -> service.spec().object("selector").isEmpty())
                .flatMap(service -> api.find(Kinds.ENDPOINTS, key))
                .filter(endpoints -> !endpoints.isTerminating()
                        && !endpoints.labels().string(WellKnown.SKIP_MIRROR).equals("true"))
                .ifPresentOrElse(
                        endpoints -> mirror(endpoints, api),
                        () -> Slices.managedBy(MANAGER, key, api)
                                .forEach(slice -> api.delete(EndpointSlice.KIND, slice)));
        return Outcome.done();
    }

    private static void mirror(Resource endpoints, Api api) {
        Slices slices = new Slices(endpoints, MANAGER, SLICE_CAPACITY, api);
        for (JsonObject subset : endpoints.json().objects("subsets")) {
            List<JsonObject> ports = subset.objects("ports").stream()
                    .map(port -> port.withDefault("name", ""))
                    .toList();
            subset.objects("addresses").forEach(address -> slices.add(ports, endpoint(address, true)));
            subset.objects("notReadyAddresses").forEach(address -> slices.add(ports, endpoint(address, false)));
        }
        JsonObject annotations = endpoints.annotations().without(WellKnown.LAST_APPLIED);
        if (slices.write(endpoints.labels(), annotations)) {
            api.decide(
                    endpoints,
                    "Mirrored its addresses (" + slices.total() + ") into EndpointSlices: the Service has no selector",
                    JsonObject.of("endpoints", slices.total(), "ready", slices.ready()));
        }
    }

    private static JsonObject endpoint(JsonObject address, boolean ready) {
        return JsonObject.of("addresses", List.of(address.string("ip")), "conditions", JsonObject.of("ready", ready))
                .withAll(address.without("ip"));
    }
}
