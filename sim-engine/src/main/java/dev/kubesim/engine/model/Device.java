package dev.kubesim.engine.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One device of a slice. */
public record Device(ResourceSlice slice, JsonObject json) implements View {
    /** One of a slice's shared counters. */
    public record Counter(String set, String name) {
        @Override
        public String toString() {
            return set + "/" + name;
        }
    }

    public DeviceId id() {
        return new DeviceId(slice.driver(), slice.poolName(), json.string("name"));
    }

    public boolean isShareable() {
        return json.bool("allowMultipleAllocations");
    }

    /** By name, each {@code {value, requestPolicy}}. */
    public JsonObject capacities() {
        return json.object("capacity");
    }

    public Quantity capacity(String name) {
        return Quantity.from(capacities().object(name).get("value"));
    }

    public JsonObject attributes() {
        return json.object("attributes");
    }

    public List<Taint> taints() {
        return json.array("taints").view(Taint::new);
    }

    public boolean hasBindingConditions() {
        return !json.array("bindingConditions").isEmpty();
    }

    /** Whichever of the slice and the device has the nodeName, nodeSelector or allNodes. */
    public JsonObject placement() {
        return slice.spec().bool("perDeviceNodeSelection") ? json : slice.spec();
    }

    public boolean isReachableFrom(Node node) {
        JsonObject placement = placement();
        return placement.bool("allNodes")
                || placement.string("nodeName").equals(node.name())
                || NodeAffinity.matchesSelector(placement.object("nodeSelector"), node);
    }

    /** Such as {@code {"int": 1}}, or null. A name in the driver's own domain may be published without the domain. */
    public Json attribute(String qualifiedName) {
        JsonObject attributes = attributes();
        String domain = slice.driver() + "/";
        return attributes.has(qualifiedName) || !qualifiedName.startsWith(domain)
                ? attributes.get(qualifiedName)
                : attributes.get(qualifiedName.substring(domain.length()));
    }

    public Map<Counter, Quantity> consumedCounters() {
        Map<Counter, Quantity> consumed = new LinkedHashMap<>();
        for (JsonObject use : json.objects("consumesCounters")) {
            use.object("counters")
                    .forEach((name, counter) -> consumed.put(
                            new Counter(use.string("counterSet"), name),
                            Quantity.from(counter.asObject().get("value"))));
        }
        return consumed;
    }
}
