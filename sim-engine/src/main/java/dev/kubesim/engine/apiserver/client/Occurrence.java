package dev.kubesim.engine.apiserver.client;

import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Timestamps;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Something that a component reports about an object, before it is an Event. */
record Occurrence(Component source, KubeObject about, String fieldPath, String type, String reason, String message) {
    /** Events about cluster-scoped objects go to the default namespace. */
    String namespace() {
        return about.namespace().isEmpty() ? "default" : about.namespace();
    }

    /** What the spam filter counts by. */
    String stream() {
        return String.join(
                " ", source.name(), source.host(), about.kind(), about.key().toString(), about.uid(), type);
    }

    boolean isInSameStream(JsonObject event) {
        JsonObject involved = event.object("involvedObject");
        return involved.string("uid").equals(about.uid())
                && involved.string("kind").equals(about.kind())
                && involved.string("namespace").equals(about.namespace())
                && event.string("type").equals(type)
                && event.object("source").string("component").equals(source.name())
                && event.object("source").string("host").equals(source.host());
    }

    boolean isRepeatOf(JsonObject event) {
        return event.string("reason").equals(reason)
                && event.string("message").equals(message)
                && event.object("involvedObject").string("fieldPath").equals(fieldPath);
    }

    Occurrence withMessage(String other) {
        return new Occurrence(source, about, fieldPath, type, reason, other);
    }

    JsonObject toEvent(String name, long nowMillis) {
        Json time = Json.of(Timestamps.format(nowMillis));
        Map<String, Object> involved = new LinkedHashMap<>();
        involved.put("apiVersion", about.json().get("apiVersion"));
        involved.put("kind", about.json().get("kind"));
        for (String field : List.of("name", "namespace", "uid", "resourceVersion")) {
            involved.put(field, about.metadata().get(field));
        }
        involved.put("fieldPath", fieldPath);

        SortedMap<String, Json> event =
                Kinds.EVENT.newObject(new ObjectKey(namespace(), name)).toMap();
        event.put("involvedObject", JsonObject.copyOf(involved));
        event.put("type", Json.of(type));
        event.put("reason", Json.of(reason));
        event.put("message", Json.of(message));
        event.put("source", JsonObject.of("component", source.name()).withUnlessEmpty("host", source.host()));
        event.put("reportingComponent", Json.of(source.name()));
        event.put("reportingInstance", Json.of(source.host()));
        event.put("firstTimestamp", time);
        event.put("lastTimestamp", time);
        event.put("count", Json.of(1));
        return JsonObject.copyOf(event);
    }
}
