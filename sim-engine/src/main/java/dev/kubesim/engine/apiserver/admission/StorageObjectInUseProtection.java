package dev.kubesim.engine.apiserver.admission;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.PersistentVolume;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.WellKnown;

/** Puts a finalizer on each new claim, volume and attributes class, which a controller removes once nothing uses it. */
final class StorageObjectInUseProtection implements AdmissionPlugin {
    private static final ImmutableMap<Kind<?>, String> FINALIZERS = ImmutableMap.of(
            Kinds.PERSISTENT_VOLUME_CLAIM,
            PersistentVolumeClaim.FINALIZER,
            Kinds.PERSISTENT_VOLUME,
            PersistentVolume.FINALIZER,
            Kinds.VOLUME_ATTRIBUTES_CLASS,
            WellKnown.ATTRIBUTES_CLASS_FINALIZER);

    @Override
    public boolean handles(Write write) {
        return FINALIZERS.containsKey(write.kind()) && Writes.creates(write.kind(), write);
    }

    @Override
    public JsonObject mutate(JsonObject object, Write write) {
        String finalizer = requireNonNull(FINALIZERS.get(write.kind()));
        return object.update(
                "metadata",
                metadata -> metadata.strings("finalizers").contains(finalizer)
                        ? metadata
                        : metadata.with(
                                "finalizers", metadata.array("finalizers").plus(finalizer)));
    }
}
