package dev.kubesim.engine.apiserver.store;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.Pod;
import java.util.List;
import java.util.function.Function;

/** A way to find a kind's objects by something that they contain. Its contents are built when first asked for. */
public record Index(String name, Function<JsonObject, List<String>> terms) {
    public static final Index OWNER_UID = new Index(
            "owner",
            object -> object.object("metadata").array("ownerReferences").view(owner -> owner.string("uid")));

    /** Pods by node, and those without one under "". */
    public static final Index NODE_NAME = new Index("node", object -> List.of(new Pod(object).nodeName()));

    /** Events by the name of their object. */
    public static final Index INVOLVED_NAME = new Index(
            "involved", object -> List.of(object.object("involvedObject").string("name")));

    static Index label(String key) {
        return new Index(
                "label " + key,
                object -> object.object("metadata").object("labels").get(key) instanceof JsonString value
                        ? List.of(value.value())
                        : List.of());
    }
}
