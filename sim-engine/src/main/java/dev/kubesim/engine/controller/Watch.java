package dev.kubesim.engine.controller;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.OwnerReference;
import dev.kubesim.engine.model.Resource;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Maps the changes of one kind to a controller's keys.
 *
 * @param kind null for every kind
 */
public record Watch(@Nullable Kind<?> kind, Mapper mapper) {
    /** Names the keys that a change concerns. */
    @FunctionalInterface
    public interface Mapper {
        void map(Change change, StoreReader store, Consumer<ObjectKey> keys);
    }

    public static Watch self(Kind<?> kind) {
        return new Watch(kind, (change, store, keys) -> keys.accept(change.key()));
    }

    /** To the object's controller, before and after the change, if that is of the owner's kind. */
    public static Watch toOwner(Kind<?> kind, Kind<?> owner) {
        return new Watch(kind, (change, store, keys) -> {
            Optional<OwnerReference> latest = new Resource(change.latest()).controller();
            JsonObject before = change.before();
            if (before != null && change.changed(json -> json.object("metadata").get("ownerReferences"))) {
                new Resource(before)
                        .controller()
                        .filter(earlier -> !latest.equals(Optional.of(earlier)))
                        .ifPresent(earlier -> name(earlier, owner, change, keys));
            }
            latest.ifPresent(reference -> name(reference, owner, change, keys));
        });
    }

    private static void name(OwnerReference reference, Kind<?> owner, Change change, Consumer<ObjectKey> keys) {
        if (reference.kind().equals(owner.name())) {
            keys.accept(new ObjectKey(owner.isNamespaced() ? change.key().namespace() : "", reference.name()));
        }
    }
}
