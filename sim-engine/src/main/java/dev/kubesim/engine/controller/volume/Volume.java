package dev.kubesim.engine.controller.volume;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Quantity;
import java.util.List;
import java.util.Optional;

/** A PersistentVolume. */
record Volume(JsonObject json) implements KubeObject {
    static final Kind<Volume> KIND = Kinds.PERSISTENT_VOLUME.as(Volume::new);
    static final String OLD_CLASS = "volume.beta.kubernetes.io/storage-class";
    static final String PROVISIONED_BY = "pv.kubernetes.io/provisioned-by";
    static final String BOUND_BY_CONTROLLER = "pv.kubernetes.io/bound-by-controller";

    String phase() {
        return status().string("phase");
    }

    Quantity capacity() {
        return Quantity.from(spec().object("capacity").get("storage"));
    }

    List<String> accessModes() {
        return spec().strings("accessModes");
    }

    String reclaimPolicy() {
        return spec().string("persistentVolumeReclaimPolicy");
    }

    Optional<ObjectKey> claimKey() {
        JsonObject reference = spec().object("claimRef");
        return reference.isEmpty()
                ? Optional.empty()
                : Optional.of(new ObjectKey(reference.string("namespace"), reference.string("name")));
    }

    /** "" while the volume is free, or only reserved for a claim by name. */
    String claimUid() {
        return spec().object("claimRef").string("uid");
    }

    boolean isReservedFor(Claim claim) {
        return claimKey().equals(Optional.of(claim.key()))
                && (claimUid().isEmpty() || claimUid().equals(claim.uid()));
    }

    /** Why it cannot serve the claim, in Kubernetes' words. */
    Optional<String> mismatch(Claim claim) {
        if (isTerminating()) {
            return Optional.of("the volume is marked for deletion \"" + name() + "\"");
        } else if (capacity().compareTo(claim.request()) < 0) {
            return Optional.of("requested PV is too small");
        } else if (!annotations()
                .string(OLD_CLASS, spec().string("storageClassName"))
                .equals(claim.className())) {
            return Optional.of("storageClassName does not match");
        } else if (!spec().string("volumeMode").equals(claim.spec().string("volumeMode"))) {
            return Optional.of("incompatible volumeMode");
        } else if (!accessModes().containsAll(claim.spec().strings("accessModes"))) {
            return Optional.of("incompatible accessMode");
        }
        return Optional.empty();
    }

    Volume inPhase(String phase, String message, Api api) {
        return api.updateStatus(KIND, this, status().with("phase", phase).withUnlessEmpty("message", message));
    }
}
