package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;

/** Puts a finalizer on each new claim and volume, which a controller removes once nothing uses it. */
final class StorageObjectInUseProtection implements AdmissionPlugin {
    @Override
    public boolean handles(Write write) {
        return Writes.creates(Kinds.PERSISTENT_VOLUME_CLAIM, write) || Writes.creates(Kinds.PERSISTENT_VOLUME, write);
    }

    @Override
    public JsonObject mutate(JsonObject object, Write write) {
        String finalizer = write.kind().equals(Kinds.PERSISTENT_VOLUME)
                ? "kubernetes.io/pv-protection"
                : "kubernetes.io/pvc-protection";
        return object.update(
                "metadata",
                metadata -> metadata.strings("finalizers").contains(finalizer)
                        ? metadata
                        : metadata.with(
                                "finalizers", metadata.array("finalizers").plus(finalizer)));
    }
}
