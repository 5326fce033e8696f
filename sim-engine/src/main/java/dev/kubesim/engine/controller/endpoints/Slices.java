package dev.kubesim.engine.controller.endpoints;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.EndpointSlice;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Packs the wanted endpoints into one manager's slices of a Service, rewriting as few slices as it can. */
final class Slices {
    /** Endpoints can share a slice only if they have these in common. */
    private record Shape(String addressType, List<JsonObject> ports) {
        static Shape of(EndpointSlice slice) {
            return new Shape(slice.json().string("addressType"), slice.ports());
        }
    }

    private record Draft(@Nullable EndpointSlice existing, Shape shape, List<JsonObject> endpoints) {}

    private final KubeObject owner;
    private final String manager;
    private final int capacity;
    private final Api api;
    private final Map<Shape, Map<String, JsonObject>> wanted = new LinkedHashMap<>();
    private @Nullable Set<String> doubted;
    private boolean keepOne;
    private int total;
    private int ready;

    Slices(KubeObject owner, String manager, int capacity, Api api) {
        this.owner = owner;
        this.manager = manager;
        this.capacity = capacity;
        this.api = api;
    }

    /** Wakes the controller when someone else changes one of its slices. */
    static Watch watch(String manager, String controller) {
        String self = Component.controller(controller).user().name();
        return new Watch(EndpointSlice.KIND, (change, store, keys) -> {
            if (!change.writer().equals(self)) {
                change.versions().stream()
                        .map(EndpointSlice::new)
                        .filter(slice -> isManagedBy(slice, manager))
                        .forEach(slice -> keys.accept(slice.serviceKey()));
            }
        });
    }

    static List<EndpointSlice> managedBy(String manager, ObjectKey service, StoreReader store) {
        return store.select(EndpointSlice.KIND, service.namespace(), EndpointSlice.ofService(service.name())).stream()
                .filter(slice -> isManagedBy(slice, manager) && !slice.isTerminating())
                .toList();
    }

    private static boolean isManagedBy(EndpointSlice slice, String manager) {
        return slice.labels().string(EndpointSlice.MANAGED_BY).equals(manager);
    }

    void add(List<JsonObject> ports, JsonObject json) {
        EndpointSlice.Endpoint endpoint = new EndpointSlice.Endpoint(json);
        Shape shape = new Shape(endpoint.address().contains(":") ? "IPv6" : "IPv4", ports);
        wanted.computeIfAbsent(shape, unused -> new LinkedHashMap<>()).put(identity(endpoint), json);
        count(endpoint);
    }

    private void count(EndpointSlice.Endpoint endpoint) {
        total++;
        ready += endpoint.isReady() ? 1 : 0;
    }

    /** Takes the slices' endpoints as wanted just as they are, but for those of the Pods with these names. */
    Slices keepingAllBut(Set<String> podNames) {
        doubted = new LinkedHashSet<>(podNames);
        return this;
    }

    boolean hasAtMostOneShape() {
        return wanted.size() <= 1;
    }

    /** An empty slice tells a proxy that there are no endpoints, rather than that none are known yet. */
    void keepOneEvenIfEmpty() {
        keepOne = true;
    }

    int total() {
        return total;
    }

    int ready() {
        return ready;
    }

    /** Returns whether anything had to change. */
    boolean write(JsonObject inheritedLabels, JsonObject annotations) {
        List<Draft> drafts = new ArrayList<>();
        Deque<EndpointSlice> spare = new ArrayDeque<>();
        for (EndpointSlice slice : managedBy(manager, owner.key(), api)) {
            List<JsonObject> staying = takeWanted(slice);
            if (staying.isEmpty()) {
                spare.add(slice);
            } else {
                drafts.add(new Draft(slice, Shape.of(slice), staying));
            }
        }
        wanted.forEach((shape, endpoints) -> place(shape, endpoints.values().iterator(), drafts, spare));
        if (drafts.isEmpty() && keepOne) {
            drafts.add(open(new Shape("IPv4", List.of()), spare));
        }
        JsonObject labels =
                inheritedLabels.with(EndpointSlice.SERVICE_NAME, owner.name()).with(EndpointSlice.MANAGED_BY, manager);
        boolean changed = !spare.isEmpty();
        for (Draft draft : drafts) {
            changed |= write(draft, labels, annotations);
        }
        spare.forEach(slice -> api.delete(EndpointSlice.KIND, slice));
        return changed;
    }

    private List<JsonObject> takeWanted(EndpointSlice slice) {
        Map<String, JsonObject> ofShape = wanted.get(Shape.of(slice));
        List<JsonObject> staying = new ArrayList<>();
        if (!slice.isControlledBy(owner)) {
            return staying;
        }
        for (EndpointSlice.Endpoint endpoint : slice.endpoints()) {
            if (doubted != null && !doubted.contains(endpoint.targetName())) {
                staying.add(endpoint.json());
                count(endpoint);
            } else if (ofShape != null) {
                Optional.ofNullable(ofShape.remove(identity(endpoint))).ifPresent(staying::add);
            }
        }
        return staying;
    }

    private void place(Shape shape, Iterator<JsonObject> endpoints, List<Draft> drafts, Deque<EndpointSlice> spare) {
        for (int index = 0; endpoints.hasNext(); index++) {
            if (index == drafts.size()) {
                drafts.add(open(shape, spare));
            }
            Draft draft = drafts.get(index);
            while (draft.shape().equals(shape) && draft.endpoints().size() < capacity && endpoints.hasNext()) {
                draft.endpoints().add(endpoints.next());
            }
        }
    }

    private Draft open(Shape shape, Deque<EndpointSlice> spare) {
        Optional<EndpointSlice> reusable = spare.stream()
                .filter(slice -> slice.isControlledBy(owner)
                        && Shape.of(slice).addressType().equals(shape.addressType()))
                .findFirst();
        reusable.ifPresent(spare::remove);
        return new Draft(reusable.orElse(null), shape, new ArrayList<>());
    }

    private boolean write(Draft draft, JsonObject labels, JsonObject annotations) {
        EndpointSlice existing = draft.existing();
        if (existing != null
                && existing.labels().equals(labels)
                && existing.ports().equals(draft.shape().ports())
                && existing.json().objects("endpoints").equals(draft.endpoints())) {
            return false;
        }
        JsonObject metadata = existing != null
                ? existing.metadata()
                : Metadata.controlledBy(owner).with("generateName", owner.name() + "-");
        JsonObject slice = EndpointSlice.KIND
                .newObject(metadata.with("labels", labels).withUnlessEmpty("annotations", annotations))
                .with("addressType", draft.shape().addressType())
                .withUnlessEmpty("ports", draft.shape().ports())
                .withUnlessEmpty("endpoints", draft.endpoints());
        if (existing == null) {
            api.create(EndpointSlice.KIND, slice);
        } else {
            api.update(EndpointSlice.KIND, slice);
        }
        return true;
    }

    private static String identity(EndpointSlice.Endpoint endpoint) {
        return endpoint.address() + " " + endpoint.targetName();
    }
}
