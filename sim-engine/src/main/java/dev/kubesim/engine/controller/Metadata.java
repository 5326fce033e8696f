package dev.kubesim.engine.controller;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.OwnerReference;
import java.util.List;

/** Metadata as controllers write it. Each {@code with} method gives a changed copy of the whole object. */
public final class Metadata {
    private Metadata() {}

    public static JsonObject withOwners(KubeObject object, List<OwnerReference> owners) {
        return with(object, "ownerReferences", owners);
    }

    public static JsonObject withoutOwner(KubeObject object, String ownerUid) {
        return withOwners(
                object,
                object.owners().stream()
                        .filter(owner -> !owner.uid().equals(ownerUid))
                        .toList());
    }

    public static JsonObject withFinalizer(KubeObject object, String finalizer) {
        return object.finalizers().contains(finalizer)
                ? object.json()
                : with(
                        object,
                        "finalizers",
                        object.metadata().array("finalizers").plus(finalizer));
    }

    public static JsonObject withoutFinalizer(KubeObject object, String finalizer) {
        return with(
                object,
                "finalizers",
                object.finalizers().stream()
                        .filter(other -> !other.equals(finalizer))
                        .toList());
    }

    public static JsonObject withAnnotations(KubeObject object, JsonObject annotations) {
        return with(object, "annotations", annotations);
    }

    /** The metadata of a new object that the owner controls, without a name. */
    public static JsonObject controlledBy(KubeObject owner) {
        return JsonObject.of(
                "namespace", owner.namespace(), "ownerReferences", List.of(OwnerReference.toController(owner)));
    }

    private static JsonObject with(KubeObject object, String field, Object value) {
        return object.json().with("metadata", object.metadata().withUnlessEmpty(field, value));
    }
}
