package dev.kubesim.engine.controller.endpoints;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.controller.SelectorIndex;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.EndpointSlice;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Service;
import dev.kubesim.engine.text.Timestamps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Which Pods stand behind which Services. Both kinds of endpoint list are made from this. */
public final class ServicePods {
    private static final String HEADLESS = "service.kubernetes.io/headless";

    /** Reading fewer Pods than this on each pass costs less than following them. */
    static final int SMALLEST_FOLLOWED = 32;

    final ListedPods listed;
    final ChangedPods changed;
    private final SelectorIndex<Service> services;

    public ServicePods(ApiServer server) {
        this.services = new SelectorIndex<>(server, Service.KIND, Service::selector);
        this.listed = new ListedPods(server);
        this.changed = new ChangedPods(server);
    }

    Watch watchPods() {
        return new Watch(Kinds.POD, (change, store, keys) -> {
            if (!services.isEmpty() && change.changed(ServicePods::whatEndpointsShow)) {
                change.versions().stream()
                        .map(Pod::new)
                        .filter(ServicePods::hasAddress)
                        .forEach(pod -> services.selecting(pod).forEach(keys));
            }
        });
    }

    private static List<Object> whatEndpointsShow(JsonObject json) {
        Pod pod = new Pod(json);
        return List.of(pod.ip(), pod.labels(), pod.isReady(), pod.isTerminating(), pod.isFinished());
    }

    static boolean altersAnEndpoint(Change change) {
        return change.changed(ServicePods::whatEndpointsShow) || change.changed(json -> json.get("spec"));
    }

    static boolean isBehind(Service service, LabelSelector selector, Pod pod) {
        return pod.namespace().equals(service.namespace()) && hasAddress(pod) && selector.matches(pod.labels());
    }

    private static boolean hasAddress(Pod pod) {
        return !pod.ip().isEmpty() && !pod.isFinished();
    }

    static List<Pod> behind(Service service, StoreReader store) {
        return store.select(Kinds.POD, service.namespace(), service.selector()).stream()
                .filter(ServicePods::hasAddress)
                .toList();
    }

    /** Those of the named Pods that are behind the Service. */
    static List<Pod> behind(Service service, Collection<String> names, StoreReader store) {
        LabelSelector selector = service.selector();
        return names.stream()
                .flatMap(name -> store.find(Kinds.POD, new ObjectKey(service.namespace(), name)).stream())
                .filter(pod -> isBehind(service, selector, pod))
                .toList();
    }

    /** Roughly how many Pods a pass must read, known without reading them. */
    static int estimate(Service service, StoreReader store) {
        return store.ownedBy(service, EndpointSlice.KIND).stream()
                .mapToInt(slice -> slice.json().array("endpoints").size())
                .sum();
    }

    /** The Service's ports as this Pod offers them. A named port can have another number on each Pod. */
    static List<JsonObject> portsOn(Pod pod, Service service) {
        List<JsonObject> ports = new ArrayList<>();
        for (Service.Port port : service.ports()) {
            port.targetOn(pod)
                    .ifPresent(target ->
                            ports.add(JsonObject.of("name", port.name(), "port", target, "protocol", port.protocol())
                                    .withUnlessEmpty("appProtocol", port.json().get("appProtocol"))));
        }
        return ports;
    }

    /** The fields that both an endpoint and an address have. */
    static JsonObject identity(Pod pod, Service service) {
        boolean named = pod.spec().string("subdomain").equals(service.name());
        return JsonObject.of(
                        "targetRef",
                        JsonObject.of(
                                "kind", "Pod", "namespace", pod.namespace(), "name", pod.name(), "uid", pod.uid()))
                .withUnlessEmpty("nodeName", pod.nodeName())
                .withUnlessEmpty("hostname", named ? pod.spec().string("hostname") : "");
    }

    static JsonObject inheritedLabels(Service service) {
        return service.labels().with(HEADLESS, service.hasClusterIp() ? null : "");
    }

    static JsonObject triggeredNow(JsonObject annotations, Api api) {
        return annotations.with("endpoints.kubernetes.io/last-change-trigger-time", Timestamps.format(api.now()));
    }
}
