package dev.kubesim.engine.apiserver.patch;

import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** The special keys of a strategic merge patch, and what identifies an item of a merged list. */
final class Directives {
    static final String PATCH = "$patch";
    static final String RETAIN_KEYS = "$retainKeys";
    static final String DELETE_FROM_LIST = "$deleteFromPrimitiveList/";
    static final String SET_ORDER = "$setElementOrder/";

    private Directives() {}

    static boolean isDirective(String key) {
        return key.equals(PATCH)
                || key.equals(RETAIN_KEYS)
                || key.startsWith(DELETE_FROM_LIST)
                || key.startsWith(SET_ORDER);
    }

    /** A scalar is its own identity. */
    static Json identity(Schema list, Json item) {
        String mergeKey = list.patchMergeKey();
        if (!(item instanceof JsonObject object) || mergeKey.isEmpty()) {
            return item;
        } else if (!object.has(mergeKey)) {
            throw new BadInputException(
                    "map: " + GoValues.format(item) + " does not contain declared merge key: " + mergeKey);
        }
        return object.get(mergeKey);
    }

    static List<Json> identities(Schema list, Iterable<Json> items) {
        List<Json> identities = new ArrayList<>();
        items.forEach(item -> identities.add(identity(list, item)));
        return identities;
    }
}
