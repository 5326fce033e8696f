package dev.kubesim.engine.kernel;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.KubeObject;

/** The object that an event is about. The namespace is "" for a cluster-scoped one. */
public record ObjectRef(String kind, String namespace, String name) {
    public static ObjectRef to(KubeObject object) {
        return new ObjectRef(object.kind(), object.namespace(), object.name());
    }

    public JsonObject toJson() {
        return JsonObject.of("kind", kind, "name", name).withUnlessEmpty("namespace", namespace);
    }
}
