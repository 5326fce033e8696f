package dev.kubesim.engine.apiserver.fields;

import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.Memo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** How a value divides into parts that can be owned, and the names of the steps to those parts. */
final class Steps {
    private static final String FIELD = "f:";
    private static final String KEY = "k:";
    private static final String VALUE = "v:";
    private static final int MAX_REMEMBERED_LENGTH = 256;

    private static final Memo<JsonObject, String> TO_KEYS =
            new Memo<>(1021, key -> KEY + key, (key, step) -> step.length() <= MAX_REMEMBERED_LENGTH);

    private Steps() {}

    /** Whether its parts have owners of their own. */
    static boolean isDivisible(Schema schema, Json value) {
        return value instanceof JsonObject
                ? !schema.isAtomicObject()
                        && (schema.shape() != Schema.Shape.ANY
                                || schema.struct().name().isEmpty())
                : value instanceof JsonArray && schema.isAssociativeList();
    }

    static String toField(String name) {
        return FIELD + name;
    }

    /** A key field that an item leaves out counts as its default, as a port's protocol does. */
    static String toItem(Schema list, Json item) {
        List<String> keyFields = list.listKeys();
        if (keyFields.isEmpty()) {
            return VALUE + item;
        }
        JsonObject key = JsonObject.EMPTY;
        for (int place = 0; place < keyFields.size(); place++) {
            String field = keyFields.get(place);
            Json value = item.asObject().get(field);
            value = value.isNull() ? list.element().child(field).facts().get("default") : value;
            key = value.isNull() ? key : key.with(field, value);
        }
        return TO_KEYS.apply(key);
    }

    /** Whether two lists have the same keys in the same places, as they do across most updates. */
    static boolean areAligned(Schema list, JsonArray first, JsonArray second) {
        List<String> keyFields = list.listKeys();
        if (first.size() != second.size() || keyFields.isEmpty()) {
            return false;
        }
        for (int index = 0; index < first.size(); index++) {
            for (int place = 0; place < keyFields.size(); place++) {
                String field = keyFields.get(place);
                if (!first.get(index)
                        .asObject()
                        .get(field)
                        .matches(second.get(index).asObject().get(field))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** A list's items by their steps, in order. Of two with one key, the first stands for both. */
    static Map<String, Json> items(Schema list, Json value) {
        Map<String, Json> items = new LinkedHashMap<>();
        value.asArray().forEach(item -> items.putIfAbsent(toItem(list, item), item));
        return items;
    }

    static String show(String step) {
        String rest = step.substring(Math.min(step.length(), FIELD.length()));
        if (step.startsWith(FIELD)) {
            return "." + rest;
        } else if (!step.startsWith(KEY)) {
            return "[=" + rest + "]";
        }
        StringJoiner shown = new StringJoiner(",", "[", "]");
        JsonText.parse(rest).asObject().forEach((field, value) -> shown.add(field + "=" + value));
        return shown.toString();
    }
}
