package dev.kubesim.engine.apiserver.store;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import java.util.List;
import java.util.function.Function;

/**
 * A way to find a kind's objects by something that they contain. Its contents are built when first asked for.
 *
 * @param part all of an object that its terms depend on, which most writes leave as it is
 * @param terms of that part
 */
public record Index(String name, Function<JsonObject, Json> part, Function<Json, List<String>> terms) {
    public static final Index OWNER_UID = new Index(
            "owner",
            object -> object.object("metadata").get("ownerReferences"),
            owners -> owners.asArray().view(owner -> owner.string("uid")));

    /** Pods by node, and those without one under "". */
    public static final Index NODE_NAME =
            new Index("node", object -> object.object("spec").get("nodeName"), name -> List.of(name.asText()));

    /** Events by the name of their object. */
    public static final Index INVOLVED_NAME = new Index(
            "involved", object -> object.object("involvedObject").get("name"), name -> List.of(name.asText()));

    static Index label(String key) {
        return new Index(
                "label " + key,
                object -> object.object("metadata").object("labels").get(key),
                label -> label instanceof JsonString value ? List.of(value.value()) : List.of());
    }
}
