package dev.kubesim.engine.devices.allocation;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Device;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.cel.CelValues;
import dev.kubesim.engine.model.cel.DeviceSelectors;
import dev.kubesim.engine.model.cel.Semver;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** A device as a CEL selector sees it. */
final class SelectorVariables {
    private SelectorVariables() {}

    static Map<String, Object> of(Device device) {
        return ImmutableMap.of(
                DeviceSelectors.VARIABLE,
                ImmutableMap.of(
                        "driver", device.slice().driver(),
                        "allowMultipleAllocations", device.isShareable(),
                        "attributes", byDomain(device, device.attributes(), SelectorVariables::attributeValue),
                        "capacity",
                                byDomain(
                                        device,
                                        device.capacities(),
                                        capacity -> CelValues.quantity(Quantity.from(capacity.get("value"))))));
    }

    private static Object byDomain(Device device, JsonObject entries, Function<JsonObject, Object> value) {
        SortedMap<String, SortedMap<String, Object>> domains = new TreeMap<>();
        entries.forEach((name, entry) -> {
            int slash = name.indexOf('/');
            domains.computeIfAbsent(
                            slash < 0 ? device.slice().driver() : name.substring(0, slash), domain -> new TreeMap<>())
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
