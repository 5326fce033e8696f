package dev.kubesim.engine.apiserver.store;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;

/** About how many bytes a tree takes as JSON. */
public final class TreeSize {
    private static final int SCALAR_BYTES = 5;
    private static final int PUNCTUATION_BYTES = 3;

    private TreeSize() {}

    public static long of(Json tree) {
        return notIn(tree, JsonNull.NULL);
    }

    /** The size of the parts of a tree that the other lacks or has otherwise. Shared parts are not visited. */
    static long notIn(Json tree, Json other) {
        if (tree == other) {
            return 0;
        } else if (tree instanceof JsonObject object) {
            JsonObject others = other.asObject();
            long size = other instanceof JsonObject ? 0 : PUNCTUATION_BYTES;
            for (int index = 0; index < object.size(); index++) {
                String key = object.keyAt(index);
                size += notIn(object.valueAt(index), others.get(key))
                        + (others.has(key) ? 0 : key.length() + PUNCTUATION_BYTES);
            }
            return size;
        } else if (tree instanceof JsonArray array) {
            JsonArray others = other.asArray();
            long size = other instanceof JsonArray ? 0 : PUNCTUATION_BYTES;
            for (int index = 0; index < array.size(); index++) {
                size += index < others.size() ? notIn(array.get(index), others.get(index)) : 1 + of(array.get(index));
            }
            return size;
        } else if (tree.isNull() || tree.equals(other)) {
            return 0;
        }
        return tree instanceof JsonString text ? text.value().length() + PUNCTUATION_BYTES : SCALAR_BYTES;
    }
}
