package dev.kubesim.engine.model;

import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Passes over a whole tree. */
public final class Trees {
    private static final int SMALL_TREE_BYTES = 4096;
    private static final int BYTES_PER_VALUE = 4;

    private Trees() {}

    /** Pays for one pass over a tree, at a price for each value and for each character of its keys and strings. */
    public static void charge(Work work, Json tree, int perValue, int perCharacter) {
        if (tree instanceof JsonObject object) {
            for (int index = 0; index < object.size(); index++) {
                work.charge((long) perCharacter * object.keyAt(index).length());
                charge(work, object.valueAt(index), perValue, perCharacter);
            }
        } else if (tree instanceof JsonArray array) {
            for (int index = 0; index < array.size(); index++) {
                charge(work, array.get(index), perValue, perCharacter);
            }
        }
        work.charge(perValue
                + (tree instanceof JsonString text
                        ? (long) perCharacter * text.value().length()
                        : 0));
    }

    /** Whether a tree takes at most a few kilobytes as JSON. It reads no further than that. */
    public static boolean isSmall(@Nullable Json tree) {
        return tree == null || roomAfter(tree, SMALL_TREE_BYTES) >= 0;
    }

    private static long roomAfter(Json tree, long room) {
        long left = room - BYTES_PER_VALUE;
        if (tree instanceof JsonObject object) {
            for (int index = 0; index < object.size() && left >= 0; index++) {
                left = roomAfter(
                        object.valueAt(index), left - object.keyAt(index).length());
            }
        } else if (tree instanceof JsonArray array) {
            for (int index = 0; index < array.size() && left >= 0; index++) {
                left = roomAfter(array.get(index), left);
            }
        }
        return tree instanceof JsonString text ? left - text.value().length() : left;
    }

    /** With U+FFFD for each lone surrogate in a key or a string. One that has no lone surrogate comes back itself. */
    public static Json wellFormed(Json tree) {
        if (tree instanceof JsonString text) {
            return Texts.isWellFormed(text.value()) ? text : new JsonString(Texts.wellFormed(text.value()));
        } else if (tree instanceof JsonArray array) {
            return array.map(Trees::wellFormed);
        } else if (tree instanceof JsonObject object) {
            JsonObject mended = object.mapValues((key, value) -> wellFormed(value));
            if (mended.keys().stream().allMatch(Texts::isWellFormed)) {
                return mended;
            }
            Map<String, Json> fields = new TreeMap<>();
            mended.forEach((key, value) -> fields.put(Texts.wellFormed(key), value));
            return JsonObject.copyOf(fields);
        }
        return tree;
    }
}
