package dev.kubesim.engine.devices.inventory;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.NodeAffinity;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Taint;
import dev.kubesim.engine.model.View;
import dev.kubesim.engine.model.cel.CelValues;
import dev.kubesim.engine.model.cel.DeviceSelectors;
import dev.kubesim.engine.model.cel.Semver;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** One device of a slice. */
public record Device(Slice slice, JsonObject json) implements View {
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
        JsonObject attributes = json.object("attributes");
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

    /** As a selector sees it. */
    public Map<String, Object> selectorVariables() {
        return ImmutableMap.of(
                DeviceSelectors.VARIABLE,
                ImmutableMap.of(
                        "driver", slice.driver(),
                        "allowMultipleAllocations", isShareable(),
                        "attributes", byDomain(json.object("attributes"), Device::attributeValue),
                        "capacity",
                                byDomain(
                                        capacities(),
                                        capacity -> CelValues.quantity(Quantity.from(capacity.get("value"))))));
    }

    private Object byDomain(JsonObject entries, Function<JsonObject, Object> value) {
        SortedMap<String, SortedMap<String, Object>> domains = new TreeMap<>();
        entries.forEach((name, entry) -> {
            int slash = name.indexOf('/');
            domains.computeIfAbsent(slash < 0 ? slice.driver() : name.substring(0, slash), domain -> new TreeMap<>())
                    .put(name.substring(slash + 1), value.apply(entry.asObject()));
        });
        return CelValues.mapOfMaps(domains);
    }

    private static Object attributeValue(JsonObject attribute) {
        return switch (attribute.keyAt(0)) {
            case "int" -> attribute.longInteger("int", 0);
            case "bool" -> attribute.bool("bool");
            case "version" -> CelValues.semver(Semver.parse(attribute.string("version")));
            default -> attribute.string("string");
        };
    }
}
