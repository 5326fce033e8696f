package dev.kubesim.engine.controller.garbage;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.OwnerReference;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Deletes objects whose owners are gone, and carries out foreground and orphaning deletions. */
public final class GarbageCollector implements Controller {
    public static final String NAME = "generic-garbage-collector";

    private static final String FOREGROUND = "foregroundDeletion";
    private static final String ORPHAN = "orphan";

    enum OwnerState {
        PRESENT,
        /** It is being deleted in the foreground, and waits for its dependents to go. */
        WAITING,
        GONE
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Watch> watches() {
        return List.of(new Watch(null, GarbageCollector::map));
    }

    private static void map(Change change, StoreReader store, Consumer<ObjectKey> keys) {
        Resource object = new Resource(change.latest());
        boolean ownersChanged = change.changed(json -> json.object("metadata").get("ownerReferences"));
        if (change.isDeletion()) {
            store.dependentsOf(object.uid()).forEach(dependent -> keys.accept(keyOf(dependent)));
        } else if (isWaiting(object) || isOrphaning(object)) {
            if (change.changed(json -> isWaiting(new Resource(json))) && isWaiting(object)) {
                store.dependentsOf(object.uid()).forEach(dependent -> keys.accept(keyOf(dependent)));
            }
            keys.accept(keyOf(object));
        } else if (ownersChanged
                && object.owners().stream().anyMatch(owner -> stateOf(owner, object, store) != OwnerState.PRESENT)) {
            keys.accept(keyOf(object));
        }
        if (ownersChanged && change.before() != null) {
            Resource before = new Resource(change.before());
            before.owners().stream()
                    .flatMap(owner -> find(owner, before, store).stream())
                    .filter(GarbageCollector::isWaiting)
                    .forEach(owner -> keys.accept(keyOf(owner)));
        }
    }

    /** One queue serves every kind, so a key's name carries the kind too. */
    private static ObjectKey keyOf(KubeObject object) {
        return new ObjectKey(object.namespace(), object.apiVersion() + " " + object.kind() + " " + object.name());
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        List<String> parts = Splitter.on(' ').limit(3).splitToList(key.name());
        api.kindOf(parts.get(0), parts.get(1))
                .ifPresent(kind -> api.find(kind, new ObjectKey(key.namespace(), parts.get(2)))
                        .ifPresent(object -> sync(kind, object, api)));
        return Outcome.done();
    }

    private static void sync(Kind<Resource> kind, Resource object, Api api) {
        if (isOrphaning(object)) {
            orphanDependents(kind, object, api);
        } else if (isWaiting(object)) {
            if (api.dependentsOf(object.uid()).stream().noneMatch(dependent -> blocks(dependent, object))) {
                api.update(kind, Metadata.withoutFinalizer(object, FOREGROUND));
                api.decide(object, "Finished the foreground deletion: no dependent blocks it", JsonObject.EMPTY);
            }
        } else if (!object.isTerminating() && !object.owners().isEmpty()) {
            collect(kind, object, api);
        }
    }

    private static void orphanDependents(Kind<Resource> kind, Resource owner, Api api) {
        List<Resource> dependents = api.dependentsOf(owner.uid());
        for (Resource dependent : dependents) {
            api.kindOf(dependent.apiVersion(), dependent.kind())
                    .ifPresent(itsKind -> api.update(itsKind, Metadata.withoutOwner(dependent, owner.uid())));
        }
        api.find(kind, owner.key()).ifPresent(latest -> api.update(kind, Metadata.withoutFinalizer(latest, ORPHAN)));
        api.decide(
                owner,
                "Removed the owner reference from its " + dependents.size() + " dependents, which stay as orphans",
                JsonObject.of("dependents", dependents.size()));
    }

    private static void collect(Kind<Resource> kind, Resource object, Api api) {
        List<OwnerReference> present = object.owners().stream()
                .filter(owner -> stateOf(owner, object, api) == OwnerState.PRESENT)
                .toList();
        if (!present.isEmpty()) {
            api.update(kind, Metadata.withOwners(object, present));
            return;
        }
        boolean awaited = object.owners().stream().anyMatch(owner -> stateOf(owner, object, api) == OwnerState.WAITING);
        List<Resource> dependents = api.dependentsOf(object.uid());
        String policy = awaited && !dependents.isEmpty() ? "Foreground" : policyOf(object);
        if (awaited && dependents.stream().anyMatch(GarbageCollector::isWaiting)) {
            // Owners in a circle would wait for each other for ever.
            List<OwnerReference> unblocked = object.owners().stream()
                    .map(owner -> new OwnerReference(owner.json().with("blockOwnerDeletion", false)))
                    .toList();
            api.update(kind, Metadata.withOwners(object, unblocked));
        }
        api.delete(kind, object, JsonObject.of("propagationPolicy", policy));
        OwnerReference owner = object.owners().get(0);
        api.decide(
                object,
                "Deleted it: its owner, " + owner.kind() + " " + owner.name()
                        + (awaited ? ", waits for it to go" : ", is gone"),
                JsonObject.of("owner", owner.kind() + "/" + owner.name(), "propagationPolicy", policy));
    }

    private static String policyOf(Resource object) {
        if (object.finalizers().contains(ORPHAN)) {
            return "Orphan";
        }
        return object.finalizers().contains(FOREGROUND) ? "Foreground" : "Background";
    }

    /** A reference that cannot be followed, to an unknown kind or from the cluster into a namespace, is left alone. */
    static OwnerState stateOf(OwnerReference owner, KubeObject dependent, StoreReader store) {
        if (store.kindOf(owner.apiVersion(), owner.kind())
                .filter(kind -> !kind.isNamespaced() || !dependent.namespace().isEmpty())
                .isEmpty()) {
            return OwnerState.PRESENT;
        }
        return find(owner, dependent, store)
                .map(found -> isWaiting(found) ? OwnerState.WAITING : OwnerState.PRESENT)
                .orElse(OwnerState.GONE);
    }

    private static Optional<Resource> find(OwnerReference owner, KubeObject dependent, StoreReader store) {
        return store.kindOf(owner.apiVersion(), owner.kind())
                .flatMap(kind ->
                        store.find(kind, new ObjectKey(kind.isNamespaced() ? dependent.namespace() : "", owner.name())))
                .filter(found -> found.uid().equals(owner.uid()));
    }

    private static boolean blocks(Resource dependent, Resource owner) {
        return dependent.owners().stream()
                .anyMatch(reference -> reference.uid().equals(owner.uid()) && reference.blocksOwnerDeletion());
    }

    private static boolean isWaiting(Resource object) {
        return object.isTerminating() && object.finalizers().contains(FOREGROUND);
    }

    private static boolean isOrphaning(Resource object) {
        return object.isTerminating() && object.finalizers().contains(ORPHAN);
    }
}
