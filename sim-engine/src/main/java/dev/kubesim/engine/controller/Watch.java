package dev.kubesim.engine.controller;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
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
            for (JsonObject version : change.versions()) {
                Resource object = new Resource(version);
                object.controller()
                        .filter(reference -> reference.kind().equals(owner.name()))
                        .ifPresent(reference -> keys.accept(
                                new ObjectKey(owner.isNamespaced() ? object.namespace() : "", reference.name())));
            }
        });
    }
}
