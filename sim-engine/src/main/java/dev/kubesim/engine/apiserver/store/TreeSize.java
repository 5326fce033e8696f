package dev.kubesim.engine.apiserver.store;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;

/** About how many bytes a tree takes as JSON. */
public final class TreeSize {
    private static final int SCALAR_BYTES = 5;
    private static final int PUNCTUATION_BYTES = 3;

    private TreeSize() {}

    public static long of(Json tree) {
        if (tree instanceof JsonString text) {
            return (long) text.value().length() + PUNCTUATION_BYTES;
        }
        long size = PUNCTUATION_BYTES;
        if (tree instanceof JsonObject object) {
            for (int index = 0; index < object.size(); index++) {
                size += of(object.valueAt(index)) + object.keyAt(index).length() + PUNCTUATION_BYTES;
            }
            return size;
        } else if (tree instanceof JsonArray array) {
            for (int index = 0; index < array.size(); index++) {
                size += 1 + of(array.get(index));
            }
            return size;
        }
        return tree.isNull() ? 0 : SCALAR_BYTES;
    }

    /** The size of the parts of a tree that the other lacks or has otherwise. Shared parts are not visited. */
    static long notIn(Json tree, Json other) {
        if (tree == other) {
            return 0;
        } else if (tree instanceof JsonObject object) {
            JsonObject others = other.asObject();
            long size = other instanceof JsonObject ? 0 : PUNCTUATION_BYTES;
            boolean aligned = object.hasSameKeys(others);
            for (int index = 0; index < object.size(); index++) {
                Json value = object.valueAt(index);
                Json counterpart = aligned ? others.valueAt(index) : others.find(object.keyAt(index));
                if (counterpart == null) {
                    size += of(value) + object.keyAt(index).length() + PUNCTUATION_BYTES;
                } else if (counterpart != value) {
                    size += notIn(value, counterpart);
                }
            }
            return size;
        } else if (tree instanceof JsonArray array) {
            JsonArray others = other.asArray();
            long size = other instanceof JsonArray ? 0 : PUNCTUATION_BYTES;
            for (int index = 0; index < array.size(); index++) {
                size += index < others.size() ? notIn(array.get(index), others.get(index)) : 1 + of(array.get(index));
            }
            return size;
        }
        return tree.matches(other) ? 0 : of(tree);
    }
}
