package dev.kubesim.engine.controller.workload;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.OwnerReference;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Adoption and release: a workload controls exactly the objects that its selector matches and nobody else controls. */
public final class Ownership {
    private Ownership() {}

    /** Wakes the workloads that could adopt an object with no controller. */
    public static Watch watchOrphans(Kind<?> kind, Kind<? extends Workload> ownerKind) {
        return new Watch(kind, (change, store, keys) -> {
            Resource object = new Resource(change.latest());
            if (!change.isDeletion() && object.controller().isEmpty() && change.changed(Ownership::identity)) {
                store.list(ownerKind, object.namespace()).stream()
                        .filter(owner -> owner.selector().matches(object.labels()))
                        .forEach(owner -> keys.accept(owner.key()));
            }
        });
    }

    private static List<Object> identity(JsonObject json) {
        Resource object = new Resource(json);
        return List.of(object.labels(), object.owners());
    }

    /** Adopts and releases, and returns what the owner then controls, in order of name. */
    public static <T extends KubeObject> List<T> claim(Workload owner, Kind<T> kind, Predicate<T> eligible, Api api) {
        LabelSelector selector = owner.selector();
        Predicate<T> belongs = object -> selector.matches(object.labels()) && eligible.test(object);
        if (!owner.isTerminating()) {
            for (T object : api.select(kind, owner.namespace(), selector)) {
                if (object.controller().isEmpty() && !object.isTerminating() && eligible.test(object)) {
                    adopt(owner, kind, object, api);
                }
            }
        }
        List<T> kept = new ArrayList<>();
        for (T object : api.ownedBy(owner, kind)) {
            if (belongs.test(object)) {
                kept.add(object);
            } else if (!owner.isTerminating()) {
                api.update(kind, Metadata.withoutOwner(object, owner.uid()));
                explain(owner, "Released", object, "it no longer matches the selector " + selector, api);
            }
        }
        return kept;
    }

    public static <T extends KubeObject> List<T> claim(Workload owner, Kind<T> kind, Api api) {
        return claim(owner, kind, object -> true, api);
    }

    private static void adopt(Workload owner, Kind<?> kind, KubeObject object, Api api) {
        List<OwnerReference> owners = new ArrayList<>(object.owners());
        owners.removeIf(other -> other.uid().equals(owner.uid()));
        owners.add(OwnerReference.toController(owner));
        api.update(kind, Metadata.withOwners(object, owners));
        explain(
                owner,
                "Adopted",
                object,
                "it matches the selector " + owner.selector() + " and had no controller",
                api);
    }

    private static void explain(Workload owner, String action, KubeObject object, String why, Api api) {
        api.decide(
                owner,
                action + " " + object.kind() + " " + object.name() + ": " + why,
                JsonObject.of("kind", object.kind(), "name", object.name()));
    }
}
