package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.kinds.Strategies;
import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.GoStrings;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;

/**
 * Bounds the lists and maps of built-in kinds. Kubernetes has no such limit; ours keeps the rules that compare items
 * in pairs from holding a thread that other simulations share.
 */
final class CollectionLimit implements AdmissionPlugin {
    private static final int MAX_ITEMS = 5000;

    @Override
    public boolean handles(Write write) {
        return Writes.stores(write) && !write.subresource().equals("status") && Strategies.hasOwnRules(write.kind());
    }

    @Override
    public JsonObject mutate(JsonObject object, Write write) {
        for (int index = 0; index < object.size(); index++) {
            String key = object.keyAt(index);
            check(key, key.equals("metadata") ? object.object(key).without("managedFields") : object.valueAt(index));
        }
        return object;
    }

    private static void check(String key, Json value) {
        JsonObject fields = value.asObject();
        JsonArray items = value.asArray();
        int size = items.size() + fields.size();
        if (size > MAX_ITEMS) {
            throw ApiException.of(
                    413,
                    "RequestEntityTooLarge",
                    "Request entity too large: " + GoStrings.quote(key) + " has " + size + " items, and the limit is "
                            + MAX_ITEMS,
                    null);
        }
        for (int index = 0; index < fields.size(); index++) {
            check(fields.keyAt(index), fields.valueAt(index));
        }
        for (int index = 0; index < items.size(); index++) {
            check(key, items.get(index));
        }
    }
}
