package dev.kubesim.engine.model;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What every Kubernetes object has. Stored objects always carry their apiVersion and kind. */
public interface KubeObject extends View {
    default String apiVersion() {
        return json().string("apiVersion");
    }

    default String kind() {
        return json().string("kind");
    }

    default JsonObject metadata() {
        return json().object("metadata");
    }

    default JsonObject spec() {
        return json().object("spec");
    }

    default JsonObject status() {
        return json().object("status");
    }

    default String name() {
        return metadata().string("name");
    }

    default String namespace() {
        return metadata().string("namespace");
    }

    default ObjectKey key() {
        JsonObject metadata = metadata();
        return new ObjectKey(metadata.string("namespace"), metadata.string("name"));
    }

    default String uid() {
        return metadata().string("uid");
    }

    default String resourceVersion() {
        return metadata().string("resourceVersion");
    }

    default long generation() {
        return metadata().longInteger("generation", 0);
    }

    default JsonObject labels() {
        return metadata().object("labels");
    }

    default JsonObject annotations() {
        return metadata().object("annotations");
    }

    default List<String> finalizers() {
        return metadata().strings("finalizers");
    }

    default long createdAtMillis() {
        return metadata().time("creationTimestamp").orElse(0);
    }

    default boolean isTerminating() {
        return metadata().has("deletionTimestamp");
    }

    /** When its grace period ends. Empty unless it is terminating. */
    default OptionalLong deletionMillis() {
        return metadata().time("deletionTimestamp");
    }

    /** Whether its status describes its present spec. */
    default boolean isObserved() {
        return status().longInteger("observedGeneration", 0) >= generation();
    }

    default List<OwnerReference> owners() {
        return metadata().array("ownerReferences").view(OwnerReference::new);
    }

    default Optional<OwnerReference> controller() {
        JsonArray owners = metadata().array("ownerReferences");
        for (int index = 0; index < owners.size(); index++) {
            OwnerReference owner = new OwnerReference(owners.get(index).asObject());
            if (owner.isController()) {
                return Optional.of(owner);
            }
        }
        return Optional.empty();
    }

    default boolean isControlledBy(KubeObject owner) {
        return controller()
                .filter(reference -> reference.uid().equals(owner.uid()))
                .isPresent();
    }

    default List<Condition> conditions() {
        return status().array("conditions").view(Condition::new);
    }

    default Optional<Condition> condition(String type) {
        return Condition.find(status(), type);
    }

    default boolean isConditionTrue(String type) {
        Optional<Condition> condition = condition(type);
        return condition.isPresent() && condition.get().isTrue();
    }

    /** An ObjectReference to this very version of a namespaced object. */
    default JsonObject objectReference() {
        return JsonObject.of(
                "apiVersion",
                apiVersion(),
                "kind",
                kind(),
                "name",
                name(),
                "namespace",
                namespace(),
                "uid",
                uid(),
                "resourceVersion",
                resourceVersion());
    }
}
