package dev.kubesim.engine.controller.volume;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.model.DefaultClasses;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.PersistentVolume;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.StorageClass;
import dev.kubesim.engine.model.StorageObject;
import java.util.Comparator;
import java.util.Optional;

/** One pass over a claim. */
record Binding(PersistentVolumeClaim claim, Api api) {
    /** Kubernetes tries the volumes with the fewest access modes first, and takes the smallest that fits. */
    private static final Comparator<PersistentVolume> BEST_FIT = Comparator.comparingInt(
                    (PersistentVolume volume) -> volume.accessModes().size())
            .thenComparing(PersistentVolume::capacity);

    void sync() {
        Optional<PersistentVolume> named = api.find(PersistentVolume.KIND, claim.volumeKey());
        if (claim.hasBeenBound()) {
            named.ifPresentOrElse(
                    this::confirm,
                    () -> lose("ClaimLost", "Bound claim has lost its PersistentVolume. Data on the volume is lost!"));
        } else if (claim.volumeName().isEmpty()) {
            findVolume();
        } else {
            named.ifPresent(this::bindToNamed);
        }
    }

    private void confirm(PersistentVolume volume) {
        if (volume.claimKey().isEmpty() || volume.isReservedFor(claim)) {
            bind(volume, "the claim already names it");
        } else {
            lose("ClaimMisbound", "Two claims are bound to the same volume, this one is bound incorrectly");
        }
    }

    private void lose(String reason, String message) {
        if (!claim.phase().equals("Lost")) {
            api.updateStatus(PersistentVolumeClaim.KIND, claim, JsonObject.of("phase", "Lost"));
            api.recordWarning(claim, reason, message);
        }
    }

    private void bindToNamed(PersistentVolume volume) {
        Optional<String> mismatch = volume.mismatch(claim);
        if (volume.isReservedFor(claim) || (volume.claimKey().isEmpty() && mismatch.isEmpty())) {
            bind(volume, "the claim names it");
        } else if (volume.claimKey().isPresent()) {
            api.recordWarning(
                    claim, "FailedBinding", "volume \"" + volume.name() + "\" already bound to a different claim.");
        } else {
            api.recordWarning(
                    claim,
                    "VolumeMismatch",
                    "Cannot bind to requested volume \"" + volume.name() + "\": " + mismatch.orElseThrow());
        }
    }

    private void findVolume() {
        boolean delayed = api.find(StorageClass.KIND, claim.classKey())
                .filter(StorageClass::waitsForFirstConsumer)
                .isPresent();
        Optional<PersistentVolume> match = LocalProvisioner.volumeMadeFor(claim, api)
                .filter(volume -> volume.isReservedFor(claim))
                .or(() -> bestMatch(delayed));
        if (match.isPresent()) {
            bind(
                    match.get(),
                    match.get().isReservedFor(claim)
                            ? "it is reserved for this claim"
                            : "it is the smallest free volume of the class that fits");
        } else if (claim.className().isEmpty()) {
            takeDefaultClassOrWait();
        } else if (delayed && claim.selectedNode().isEmpty()) {
            api.recordNormal(claim, "WaitForFirstConsumer", "waiting for first consumer to be created before binding");
        } else {
            askProvisioner();
        }
    }

    /** For a delayed claim the scheduler chooses, and reserves its choice. */
    private Optional<PersistentVolume> bestMatch(boolean delayed) {
        return api.list(PersistentVolume.KIND).stream()
                .filter(volume -> volume.suits(claim) && (!delayed || volume.isReservedFor(claim)))
                .min(Comparator.comparing((PersistentVolume volume) -> !volume.isReservedFor(claim))
                        .thenComparing(BEST_FIT));
    }

    /** A claim that was made while there was no default class gets one later. One that asked for "" does not. */
    private void takeDefaultClassOrWait() {
        DefaultClasses.choose(api.list(StorageClass.KIND))
                .filter(unused -> !claim.namesClass())
                .ifPresentOrElse(
                        storageClass -> api.update(
                                PersistentVolumeClaim.KIND,
                                claim.json().with("spec", claim.spec().with("storageClassName", storageClass.name()))),
                        () -> api.recordNormal(
                                claim,
                                "FailedBinding",
                                "no persistent volumes available for this claim and no storage class is set"));
    }

    private void askProvisioner() {
        Optional<StorageClass> storageClass = api.find(StorageClass.KIND, claim.classKey());
        String provisioner = storageClass.map(StorageClass::provisioner).orElse("");
        if (storageClass.isEmpty()) {
            api.recordWarning(
                    claim, "ProvisioningFailed", "storageclass.storage.k8s.io \"" + claim.className() + "\" not found");
        } else if (!storageClass.get().canProvision()) {
            api.recordWarning(claim, "ProvisioningFailed", "no volume plugin matched name: " + provisioner);
        } else if (!claim.annotations()
                .string(PersistentVolumeClaim.PROVISIONER)
                .equals(provisioner)) {
            JsonObject annotations = claim.annotations()
                    .with(PersistentVolumeClaim.PROVISIONER, provisioner)
                    .with("volume.beta.kubernetes.io/storage-provisioner", provisioner);
            api.update(PersistentVolumeClaim.KIND, Metadata.withAnnotations(claim, annotations));
            api.recordNormal(
                    claim,
                    "ExternalProvisioning",
                    "Waiting for a volume to be created either by the external provisioner '" + provisioner
                            + "' or manually by the system administrator. If volume creation is delayed, please verify"
                            + " that the provisioner is running and correctly registered.");
        }
    }

    private void bind(PersistentVolume found, String why) {
        PersistentVolume volume = found;
        if (!volume.claimUid().equals(claim.uid())) {
            volume = api.update(PersistentVolume.KIND, volume.boundTo(claim));
        }
        Reclaiming.setPhase(volume, "Bound", "", api);
        if (!claim.hasBeenBound()) {
            JsonObject annotations = claim.annotations()
                    .with(PersistentVolumeClaim.BIND_COMPLETED, "yes")
                    .with(StorageObject.BOUND_BY_CONTROLLER, claim.volumeName().isEmpty() ? "yes" : null);
            api.update(
                    PersistentVolumeClaim.KIND,
                    Metadata.withAnnotations(claim, annotations)
                            .with("spec", claim.spec().with("volumeName", volume.name())));
            api.decide(
                    claim,
                    "Bound it to volume " + volume.name() + ", with " + volume.capacity() + " for a request of "
                            + claim.request() + ": " + why,
                    JsonObject.of(
                            "volume",
                            volume.name(),
                            "capacity",
                            volume.capacity().toString()));
        }
        if (!claim.phase().equals("Bound")) {
            api.updateStatus(
                    PersistentVolumeClaim.KIND,
                    claim,
                    claim.status()
                            .with("phase", "Bound")
                            .with("accessModes", volume.accessModes())
                            .with("capacity", volume.spec().object("capacity")));
        }
    }
}
