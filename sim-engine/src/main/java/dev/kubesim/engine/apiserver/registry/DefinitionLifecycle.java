package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.custom.Definition;
import dev.kubesim.engine.kernel.Timers;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.Optional;

/** Deletes a terminating definition's objects and then lets it go, and gives a freed name to one that waits for it. */
public final class DefinitionLifecycle {
    private final Registry registry;
    private final Timers<ObjectKey> passes;

    public DefinitionLifecycle(Registry registry) {
        this.registry = registry;
        passes = registry.kernel().timers("definition-lifecycle", ObjectKey.class, this::pass);
    }

    /** Takes every change. */
    public void changed(Change change) {
        if (change.kind().equals(Definition.KIND)) {
            registry.reader().list(Definition.KIND).stream()
                    .filter(definition -> definition.isTerminating() || !definition.isConditionTrue("NamesAccepted"))
                    .forEach(this::queue);
        } else if (change.isDeletion() && !change.kind().group().isEmpty()) {
            // A definition has the name of its resource.
            registry.reader()
                    .find(Definition.KIND, ObjectKey.clusterScoped(change.kind().resource()))
                    .filter(Definition::isTerminating)
                    .ifPresent(this::queue);
        }
    }

    private void queue(Definition definition) {
        passes.setNoLaterThan(definition.key(), registry.kernel().now());
    }

    private void pass(ObjectKey key) {
        registry.reader().find(Definition.KIND, key).ifPresent(definition -> {
            try {
                if (!definition.isTerminating()) {
                    update(definition, definition.json());
                } else if (deleteObjects(definition)) {
                    List<String> others = definition.finalizers().stream()
                            .filter(name -> !name.equals(Definition.FINALIZER))
                            .toList();
                    update(
                            definition,
                            definition
                                    .json()
                                    .update("metadata", metadata -> metadata.withUnlessEmpty("finalizers", others)));
                }
            } catch (ApiException refusal) {
                registry.kernel()
                        .feed()
                        .decision(
                                "apiserver",
                                definition,
                                "Could not finish with this definition: " + refusal.getMessage(),
                                JsonObject.EMPTY);
            }
        });
    }

    /** Returns whether none is left. */
    private boolean deleteObjects(Definition definition) {
        Optional<ResourceType> type = registry.catalog().custom().stream()
                .filter(served -> served.kind().resource().equals(definition.name()))
                .findFirst();
        Kind<Resource> kind = definition.kindIn("");
        if (Catalog.isBuiltIn(kind)) {
            return true;
        } else if (type.isEmpty()) {
            // With no version served, nobody could remove a finalizer, so none is waited for.

            registry.reader()
                    .list(kind)
                    .forEach(object -> registry.store()
                            .remove(kind, object.key(), Caller.SERVER.user().name()));
            return true;
        }
        for (Resource object : registry.reader().list(type.get().kind())) {
            registry.delete(type.get(), object.key(), JsonObject.EMPTY, Caller.SERVER);
        }
        return registry.reader().count(type.get().kind()) == 0;
    }

    private void update(Definition definition, JsonObject updated) {
        registry.update(registry.catalog().of(Definition.KIND), "", definition.json(), updated, Caller.SERVER);
    }
}
