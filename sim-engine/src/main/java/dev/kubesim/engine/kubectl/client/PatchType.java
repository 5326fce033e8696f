package dev.kubesim.engine.kubectl.client;

import dev.kubesim.engine.apiserver.patch.JsonPatch;
import dev.kubesim.engine.apiserver.patch.MergePatch;
import dev.kubesim.engine.apiserver.patch.PatchBuilder;
import dev.kubesim.engine.apiserver.patch.StrategicMergePatch;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of patch, and what each does on the client's side. */
public enum PatchType {
    JSON("application/json-patch+json"),
    MERGE("application/merge-patch+json"),
    STRATEGIC("application/strategic-merge-patch+json"),
    APPLY("application/apply-patch+yaml");

    private final String contentType;

    PatchType(String contentType) {
        this.contentType = contentType;
    }

    /** By the word that --type takes. */
    public static Optional<PatchType> named(String name) {
        return Stream.of(JSON, MERGE, STRATEGIC)
                .filter(type -> type.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** Strategic, which a custom resource does not allow. */
    public static PatchType bestFor(Item item) {
        return item.isBuiltIn() ? STRATEGIC : MERGE;
    }

    /** The patch, of the type that is {@link #bestFor} the item, that turns it into the changed object. */
    public static JsonObject between(Item item, JsonObject changed) {
        return item.isBuiltIn()
                ? PatchBuilder.twoWay(item.resource().schema(), item.json(), changed)
                : MergePatch.diff(item.json(), changed);
    }

    /** Likewise, but it removes only what was applied before, and leaves what others have added. */
    public static JsonObject threeWay(JsonObject applied, JsonObject wanted, Item live) {
        return live.isBuiltIn()
                ? PatchBuilder.threeWay(live.resource().schema(), applied, wanted, live.json())
                : MergePatch.threeWay(applied, wanted, live.json());
    }

    public String contentType() {
        return contentType;
    }

    public JsonObject apply(JsonObject object, Json patch, Work work) {
        Trees.charge(work, JsonArray.of(object, patch), 300, 1);
        if (this == JSON && patch instanceof JsonArray operations) {
            return JsonPatch.apply(object, operations, work).asObject();
        } else if (this == JSON || !(patch instanceof JsonObject fields)) {
            throw new BadInputException(
                    this == JSON ? "a JSON patch must be a list of operations" : "Invalid JSON Patch");
        } else if (this == MERGE) {
            return MergePatch.apply(object, fields);
        } else {
            Schema schema = BuiltInApi.schemaOf(object)
                    .orElseThrow(() -> new BadInputException(
                            "strategic merge patch is not supported for " + object.string("apiVersion") + ", Kind="
                                    + object.string("kind") + " locally, try --type merge"));
            return StrategicMergePatch.apply(schema, object, fields);
        }
    }
}
