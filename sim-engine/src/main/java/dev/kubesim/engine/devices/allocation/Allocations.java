package dev.kubesim.engine.devices.allocation;

import com.google.common.collect.Maps;
import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.DeviceId;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.ResourceClaim;
import dev.kubesim.engine.text.Timestamps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes a claim's picks as its {@code status.allocation}. */
final class Allocations {
    private Allocations() {}

    static JsonObject of(ResourceClaim claim, List<Candidate> picks, String node, Kernel kernel) {
        JsonObject devices = JsonObject.EMPTY
                .withUnlessEmpty(
                        "results",
                        picks.stream().map(pick -> result(pick, kernel)).toList())
                .withUnlessEmpty("config", configuration(claim, picks));
        JsonObject allocation =
                JsonObject.of("devices", devices).withUnlessEmpty("nodeSelector", nodeSelector(picks, node));
        return kernel.settings().isEnabled(FeatureGate.DRA_DEVICE_BINDING_CONDITIONS)
                ? allocation.with("allocationTimestamp", Timestamps.format(kernel.now()))
                : allocation;
    }

    private static JsonObject result(Candidate pick, Kernel kernel) {
        DeviceId id = pick.id();
        JsonObject device = pick.device().json();
        JsonObject result = JsonObject.of(
                        "request", pick.alternative().name(), "driver", id.driver(), "pool", id.pool())
                .with("device", id.device())
                .withUnlessEmpty("adminAccess", pick.alternative().isAdministrative())
                .withUnlessEmpty("tolerations", pick.alternative().tolerations())
                .withUnlessEmpty("bindingConditions", device.get("bindingConditions"))
                .withUnlessEmpty("bindingFailureConditions", device.get("bindingFailureConditions"));
        return pick.device().isShareable()
                ? result.with("shareID", kernel.random("device-shares").nextUid())
                        .withUnlessEmpty("consumedCapacity", Maps.transformValues(pick.amounts(), Quantity::toString))
                : result;
    }

    /** The classes' configuration comes first, so that the claim's own overrides it. */
    private static List<JsonObject> configuration(ResourceClaim claim, List<Candidate> picks) {
        Map<String, Alternative> byRequest = new LinkedHashMap<>();
        picks.forEach(pick -> byRequest.putIfAbsent(pick.alternative().requestName(), pick.alternative()));
        Collection<Alternative> chosen = byRequest.values();
        Map<Resource, List<String>> requestsByClass = chosen.stream()
                .collect(Collectors.groupingBy(
                        Alternative::deviceClass,
                        LinkedHashMap::new,
                        Collectors.mapping(Alternative::name, Collectors.toList())));
        List<JsonObject> entries = new ArrayList<>();
        requestsByClass.forEach((deviceClass, requests) -> deviceClass
                .spec()
                .objects("config")
                .forEach(config -> entries.add(JsonObject.of("source", "FromClass", "requests", requests)
                        .withAll(config))));
        for (JsonObject config : claim.devices().objects("config")) {
            List<String> requests = config.strings("requests");
            if (requests.isEmpty()
                    || chosen.stream().anyMatch(alternative -> Request.isCovered(alternative.name(), requests))) {
                entries.add(JsonObject.of("source", "FromClaim").withAll(config));
            }
        }
        return entries;
    }

    /** The nodes that reach every one of the devices; empty for all nodes. */
    private static JsonObject nodeSelector(List<Candidate> picks, String node) {
        List<JsonObject> expressions = new ArrayList<>();
        List<JsonObject> fields = new ArrayList<>();
        for (Candidate pick : picks) {
            JsonObject placement = pick.device().placement();
            if (placement.has("nodeName") || pick.device().json().bool("bindsToNode")) {
                return selector(
                        List.of(),
                        List.of(JsonObject.of("key", "metadata.name", "operator", "In", "values", List.of(node))));
            }
            for (JsonObject term : placement.object("nodeSelector").objects("nodeSelectorTerms")) {
                expressions.addAll(term.objects("matchExpressions"));
                fields.addAll(term.objects("matchFields"));
            }
        }
        return selector(withoutRepeats(expressions), withoutRepeats(fields));
    }

    /** The order of a requirement's values makes no difference. */
    private static Collection<JsonObject> withoutRepeats(List<JsonObject> requirements) {
        Map<JsonObject, JsonObject> first = new LinkedHashMap<>();
        for (JsonObject requirement : requirements) {
            List<String> values =
                    requirement.strings("values").stream().distinct().sorted().toList();
            first.putIfAbsent(requirement.with("values", values), requirement);
        }
        return first.values();
    }

    private static JsonObject selector(Collection<JsonObject> expressions, Collection<JsonObject> fields) {
        JsonObject term = JsonObject.EMPTY
                .withUnlessEmpty("matchExpressions", expressions)
                .withUnlessEmpty("matchFields", fields);
        return term.isEmpty() ? JsonObject.EMPTY : JsonObject.of("nodeSelectorTerms", List.of(term));
    }
}
