package dev.kubesim.engine.apiserver.store;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;

/** About how many bytes a tree takes as JSON. */
public final class TreeSize {
    private static final int SCALAR_BYTES = 5;
    static final int PUNCTUATION_BYTES = 3;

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
}
