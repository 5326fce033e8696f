package dev.kubesim.engine.apiserver.patch;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** RFC 7386: objects merge, null deletes, and anything else replaces. */
public final class MergePatch {
    private MergePatch() {}

    public static JsonObject apply(JsonObject document, JsonObject patch) {
        SortedMap<String, Json> fields = document.toMap();
        patch.forEach((key, value) -> {
            if (value.isNull()) {
                fields.remove(key);
            } else {
                fields.put(key, value instanceof JsonObject nested ? apply(document.object(key), nested) : value);
            }
        });
        return JsonObject.copyOf(fields);
    }

    /** The patch that turns one object into the other. */
    public static JsonObject diff(JsonObject from, JsonObject to) {
        return threeWay(from, to, from);
    }

    /** The patch that sets what {@code modified} has, and deletes only what {@code original} had and it has not. */
    public static JsonObject threeWay(JsonObject original, JsonObject modified, JsonObject current) {
        Map<String, Json> patch = new TreeMap<>();
        modified.forEach((key, value) -> {
            if (value instanceof JsonObject wanted && current.get(key) instanceof JsonObject present) {
                JsonObject nested = threeWay(original.object(key), wanted, present);
                if (!nested.isEmpty()) {
                    patch.put(key, nested);
                }
            } else if (value.isNull()
                    ? !original.has(key) || !original.get(key).isNull()
                    : !value.equals(current.get(key))) {
                patch.put(key, value);
            }
        });
        original.keys().stream().filter(key -> !modified.has(key)).forEach(key -> patch.put(key, JsonNull.NULL));
        return JsonObject.copyOf(patch);
    }
}
