package dev.kubesim.engine.apiserver.admission;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.StorageClass;

/** A claim may grow only if it is bound and its StorageClass allows expansion. */
final class PersistentVolumeClaimResize implements AdmissionPlugin {
    @Override
    public boolean handles(Write write) {
        return Writes.updates(Kinds.PERSISTENT_VOLUME_CLAIM, write);
    }

    @Override
    public void validate(JsonObject claim, Write write) {
        PersistentVolumeClaim old = new PersistentVolumeClaim(requireNonNull(write.old()));
        if (new PersistentVolumeClaim(claim).request().compareTo(old.request()) <= 0) {
            return;
        }
        if (!old.phase().equals("Bound")) {
            throw Writes.forbidden(claim, write, "Only bound persistent volume claims can be expanded");
        }
        if (write.store()
                .find(StorageClass.KIND, old.classKey())
                .filter(StorageClass::allowsExpansion)
                .isEmpty()) {
            throw Writes.forbidden(
                    claim,
                    write,
                    "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize");
        }
    }
}
