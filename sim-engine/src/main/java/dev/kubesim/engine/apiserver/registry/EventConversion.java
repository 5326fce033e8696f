package dev.kubesim.engine.apiserver.registry;

import com.google.common.collect.ImmutableBiMap;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import java.util.Map;
import java.util.TreeMap;

/** Events of events.k8s.io are the core ones under other field names. */
final class EventConversion implements Conversion {
    private static final ImmutableBiMap<String, String> CORE_NAMES = ImmutableBiMap.of(
            "regarding", "involvedObject",
            "note", "message",
            "reportingController", "reportingComponent",
            "deprecatedSource", "source",
            "deprecatedFirstTimestamp", "firstTimestamp",
            "deprecatedLastTimestamp", "lastTimestamp",
            "deprecatedCount", "count");

    @Override
    public JsonObject toStored(JsonObject served) {
        return renamed(served, CORE_NAMES).with("apiVersion", "v1");
    }

    @Override
    public JsonObject fromStored(JsonObject stored) {
        return renamed(stored, CORE_NAMES.inverse()).with("apiVersion", "events.k8s.io/v1");
    }

    private static JsonObject renamed(JsonObject event, Map<String, String> names) {
        Map<String, Json> fields = new TreeMap<>();
        event.forEach((name, value) -> fields.put(names.getOrDefault(name, name), value));
        return JsonObject.copyOf(fields);
    }
}
