package dev.kubesim.engine.apiserver.admission;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.kinds.Strategies;
import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.GoStrings;
import java.util.Objects;

/**
 * Bounds the lists and maps of built-in kinds. Kubernetes has no such limit; ours keeps the rules that compare items
 * in pairs from holding a thread that other simulations share.
 */
final class CollectionLimit implements AdmissionPlugin {
    private static final int MAX_ITEMS = 5000;

    /** Lists that are gone through for every Pod or node, or for every item of another list. */
    private static final ImmutableSet<String> SHORT_LISTS = ImmutableSet.of(
            "containers", "envFrom", "ephemeralContainers", "initContainers", "ports", "taints", "tolerations");

    private static final int MAX_SHORT_LIST_ITEMS = 200;

    /** What is matched against every Pod or node. The limit counts all the values below it. */
    private static final ImmutableSet<String> SELECTORS = ImmutableSet.of(
            "affinity",
            "allowedTopologies",
            "clusterRoleSelectors",
            "namespaceSelector",
            "nodeAffinity",
            "nodeSelector",
            "objectSelector",
            "podSelector",
            "scopeSelector",
            "selector",
            "topologySpreadConstraints");

    private static final int MAX_SELECTOR_VALUES = 2000;

    @Override
    public boolean handles(Write write) {
        return Writes.stores(write) && !write.subresource().equals("status") && Strategies.hasOwnRules(write.kind());
    }

    @Override
    public JsonObject mutate(JsonObject object, Write write) {
        JsonObject old = Objects.requireNonNullElse(write.old(), JsonObject.EMPTY);
        for (int index = 0; index < object.size(); index++) {
            String key = object.keyAt(index);
            check(
                    key,
                    key.equals("metadata") ? object.object(key).without("managedFields") : object.valueAt(index),
                    old.get(key));
        }
        return object;
    }

    /** What is stored already may stay, so that such an object can still be changed and deleted. */
    private static void check(String key, Json value, Json old) {
        JsonObject fields = value.asObject();
        JsonArray items = value.asArray();
        int size = items.size() + fields.size();
        if (size == 0 || value == old) {
            return;
        }
        refuseAbove(
                SHORT_LISTS.contains(key) && !items.isEmpty() ? MAX_SHORT_LIST_ITEMS : MAX_ITEMS,
                key,
                size,
                old.asArray().size() + old.asObject().size(),
                "items");
        if (SELECTORS.contains(key)) {
            refuseAbove(MAX_SELECTOR_VALUES, key, value.valueCount(), old.valueCount(), "values");
        }
        for (int index = 0; index < fields.size(); index++) {
            check(fields.keyAt(index), fields.valueAt(index), old.asObject().get(fields.keyAt(index)));
        }
        for (int index = 0; index < items.size(); index++) {
            check(
                    SELECTORS.contains(key) ? "" : key,
                    items.get(index),
                    index < old.asArray().size() ? old.asArray().get(index) : JsonNull.NULL);
        }
    }

    private static void refuseAbove(int limit, String key, long size, long oldSize, String unit) {
        if (size > Math.max(limit, oldSize)) {
            throw ApiException.of(
                    413,
                    "RequestEntityTooLarge",
                    "Request entity too large: " + GoStrings.quote(key) + " has " + size + " " + unit
                            + ", and the limit is " + limit,
                    null);
        }
    }
}
