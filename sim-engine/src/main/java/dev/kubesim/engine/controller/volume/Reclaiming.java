package dev.kubesim.engine.controller.volume;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.model.JsonObject;
import java.util.Optional;

/** Keeps a volume's phase, and applies its reclaim policy once its claim is gone. */
final class Reclaiming {
    private Reclaiming() {}

    static void sync(Volume volume, Api api) {
        if (volume.claimUid().isEmpty()) {
            volume.inPhase("Available", "", api);
            return;
        }
        Optional<Claim> claim =
                volume.claimKey().flatMap(key -> api.find(Claim.KIND, key)).filter(volume::isReservedFor);
        if (claim.isEmpty()) {
            reclaim(volume, api);
        } else if (!claim.get().volumeName().isEmpty()
                && !claim.get().volumeName().equals(volume.name())) {
            // The claim took another volume while this one was being made or reserved.
            if (volume.annotations().has(Volume.PROVISIONED_BY)) {
                reclaim(volume, api);
            } else {
                free(volume, api);
            }
        }
    }

    private static void reclaim(Volume found, Api api) {
        Volume volume = found;
        if (!volume.phase().equals("Released") && !volume.phase().equals("Failed")) {
            volume = volume.inPhase("Released", "", api);
            api.decide(
                    volume,
                    "Released it: its claim is gone, and its reclaim policy is " + volume.reclaimPolicy(),
                    JsonObject.of("reclaimPolicy", volume.reclaimPolicy()));
        }
        if (volume.reclaimPolicy().equals("Recycle")) {
            api.recordNormal(volume, "VolumeRecycled", "Volume recycled");
            free(volume, api);
        } else if (volume.reclaimPolicy().equals("Delete") && !volume.isTerminating()) {
            delete(volume, api);
        }
    }

    /** A volume is deleted by whoever made it. Of the others, Kubernetes can delete only host paths under /tmp. */
    private static void delete(Volume volume, Api api) {
        String maker = volume.annotations().string(Volume.PROVISIONED_BY);
        String path = volume.spec().object("hostPath").string("path");
        if (maker.equals(LocalProvisioner.PROVISIONER) || (maker.isEmpty() && path.startsWith("/tmp/"))) {
            api.delete(Volume.KIND, volume);
        } else if (maker.isEmpty() && !volume.phase().equals("Failed")) {
            String message = path.isEmpty()
                    ? "error getting deleter volume plugin for volume \"" + volume.name()
                            + "\": no deletable volume plugin matched"
                    : "host_path deleter only supports /tmp/.+ but received provided " + path;
            volume.inPhase("Failed", message, api);
            api.recordWarning(volume, "VolumeFailedDelete", message);
        }
    }

    private static void free(Volume volume, Api api) {
        JsonObject spec = volume.annotations().has(Volume.BOUND_BY_CONTROLLER)
                ? volume.spec().without("claimRef")
                : volume.spec().update("claimRef", reference -> reference.without("uid"));
        api.update(
                Volume.KIND,
                Metadata.withAnnotations(volume, volume.annotations().without(Volume.BOUND_BY_CONTROLLER))
                        .with("spec", spec));
    }
}
