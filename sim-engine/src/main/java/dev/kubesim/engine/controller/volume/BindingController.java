package dev.kubesim.engine.controller.volume;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.PersistentVolume;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Binds claims to volumes and releases volumes from claims. A key with a namespace is a claim's, and one without a volume's. */
public final class BindingController implements Controller {
    @Override
    public String name() {
        return "persistentvolume-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(
                new Watch(PersistentVolumeClaim.KIND, (change, store, keys) -> {
                    keys.accept(change.key());
                    PersistentVolumeClaim claim = new PersistentVolumeClaim(change.latest());
                    if (!claim.volumeName().isEmpty()) {
                        keys.accept(claim.volumeKey());
                    }
                }),
                new Watch(PersistentVolume.KIND, (change, store, keys) -> {
                    keys.accept(change.key());
                    new PersistentVolume(change.latest())
                            .claimKey()
                            .ifPresentOrElse(keys, () -> wakeUnbound(store, keys));
                }),
                new Watch(Kinds.STORAGE_CLASS, (change, store, keys) -> wakeUnbound(store, keys)));
    }

    private static void wakeUnbound(StoreReader store, Consumer<ObjectKey> keys) {
        store.list(PersistentVolumeClaim.KIND).stream()
                .filter(claim -> !claim.hasBeenBound())
                .sorted(Comparator.comparingLong(PersistentVolumeClaim::createdAtMillis))
                .forEach(claim -> keys.accept(claim.key()));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        if (key.namespace().isEmpty()) {
            api.find(PersistentVolume.KIND, key).ifPresent(volume -> Reclaiming.sync(volume, api));
        } else {
            api.find(PersistentVolumeClaim.KIND, key).ifPresent(claim -> new Binding(claim, api).sync());
        }
        return Outcome.done();
    }
}
