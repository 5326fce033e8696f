package dev.kubesim.engine.controller.volume;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.PersistentVolume;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.Pod;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Lets a deleted claim go once no Pod uses it, and a deleted volume once no claim is bound to it. */
public final class ProtectionController implements Controller {

    @Override
    public String name() {
        return "storage-protection-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(
                Watch.self(PersistentVolumeClaim.KIND),
                Watch.self(PersistentVolume.KIND),
                new Watch(Kinds.POD, (change, store, keys) -> {
                    if (change.isDeletion() || new Pod(change.latest()).isTerminating()) {
                        new Pod(change.latest()).volumeClaims().forEach(keys);
                    }
                }));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        if (key.namespace().isEmpty()) {
            api.find(PersistentVolume.KIND, key)
                    .ifPresent(volume -> sync(
                            PersistentVolume.KIND,
                            volume,
                            PersistentVolume.FINALIZER,
                            () -> volume.phase().equals("Bound"),
                            api));
        } else {
            api.find(PersistentVolumeClaim.KIND, key)
                    .ifPresent(claim -> sync(
                            PersistentVolumeClaim.KIND,
                            claim,
                            PersistentVolumeClaim.FINALIZER,
                            () -> isUsed(claim, api),
                            api));
        }
        return Outcome.done();
    }

    private static void sync(Kind<?> kind, KubeObject object, String finalizer, BooleanSupplier inUse, Api api) {
        boolean protectedNow = object.finalizers().contains(finalizer);
        if (!object.isTerminating() && !protectedNow) {
            api.update(kind, Metadata.withFinalizer(object, finalizer));
        } else if (object.isTerminating() && protectedNow && !inUse.getAsBoolean()) {
            api.update(kind, Metadata.withoutFinalizer(object, finalizer));
            api.decide(object, "Let it be deleted: nothing uses it", JsonObject.of("finalizer", finalizer));
        }
    }

    /** A Pod that only waits for its own claim to go, in a foreground deletion, must not hold that claim. */
    private static boolean isUsed(PersistentVolumeClaim claim, Api api) {
        return api.list(Kinds.POD, claim.namespace()).stream()
                .filter(pod -> pod.isBound() && pod.volumeClaims().contains(claim.key()))
                .anyMatch(pod -> !(claim.isControlledBy(pod) && pod.isTerminating() && pod.isFinished()));
    }
}
