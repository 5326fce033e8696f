package dev.kubesim.engine.apiserver.admission;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;

/** Puts a finalizer on each new claim, volume and attributes class, which a controller removes once nothing uses it. */
final class StorageObjectInUseProtection implements AdmissionPlugin {
    private static final ImmutableMap<Kind<?>, String> FINALIZERS = ImmutableMap.of(
            Kinds.PERSISTENT_VOLUME_CLAIM,
            "kubernetes.io/pvc-protection",
            Kinds.PERSISTENT_VOLUME,
            "kubernetes.io/pv-protection",
            Kinds.VOLUME_ATTRIBUTES_CLASS,
            "kubernetes.io/vac-protection");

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
