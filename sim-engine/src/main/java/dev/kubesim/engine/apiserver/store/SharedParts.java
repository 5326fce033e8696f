package dev.kubesim.engine.apiserver.store;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.List;

/** A history counts only what a write changed, so what a client sends again must not be held again. */
final class SharedParts {
    private SharedParts() {}

    /** The tree, with the earlier one's own parts wherever they are equal. */
    static Json of(Json tree, Json earlier) {
        Json shared = tree == earlier ? tree : withPartsOf(tree, earlier);
        return shared.equals(earlier) ? earlier : shared;
    }

    private static Json withPartsOf(Json tree, Json earlier) {
        if (tree instanceof JsonObject object && earlier instanceof JsonObject others) {
            JsonObject.Editor shared = object.edit();
            for (int index = 0; index < object.size(); index++) {
                shared.set(index, of(object.valueAt(index), others.get(object.keyAt(index))));
            }
            return shared.finish();
        } else if (tree instanceof JsonArray array && earlier instanceof JsonArray others) {
            List<Json> items = new ArrayList<>(array.items());
            for (int index = 0; index < Math.min(array.size(), others.size()); index++) {
                items.set(index, of(array.get(index), others.get(index)));
            }
            return JsonArray.copyOf(items);
        }
        return tree;
    }
}
