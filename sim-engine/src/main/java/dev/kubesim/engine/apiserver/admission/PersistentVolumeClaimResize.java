package dev.kubesim.engine.apiserver.admission;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Quantity;

/** A claim may grow only if it is bound and its StorageClass allows expansion. */
final class PersistentVolumeClaimResize implements AdmissionPlugin {
    @Override
    public boolean handles(Write write) {
        return Writes.updates(Kinds.PERSISTENT_VOLUME_CLAIM, write);
    }

    @Override
    public void validate(JsonObject claim, Write write) {
        JsonObject old = requireNonNull(write.old());
        if (size(claim).compareTo(size(old)) <= 0) {
            return;
        }
        if (!old.object("status").string("phase").equals("Bound")) {
            throw Writes.forbidden(claim, write, "Only bound persistent volume claims can be expanded");
        }
        ObjectKey storageClass = ObjectKey.clusterScoped(claim.object("spec").string("storageClassName"));
        if (write.store()
                .find(Kinds.STORAGE_CLASS, storageClass)
                .filter(found -> found.json().bool("allowVolumeExpansion"))
                .isEmpty()) {
            throw Writes.forbidden(
                    claim,
                    write,
                    "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize");
        }
    }

    private static Quantity size(JsonObject claim) {
        return Quantity.from(claim.at("spec", "resources", "requests").get("storage"));
    }
}
