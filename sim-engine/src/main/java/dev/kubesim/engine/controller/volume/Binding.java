package dev.kubesim.engine.controller.volume;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import java.util.Comparator;
import java.util.Optional;

/** One pass over a claim. */
record Binding(Claim claim, Api api) {
    /** Kubernetes tries the volumes with the fewest access modes first, and takes the smallest that fits. */
    private static final Comparator<Volume> BEST_FIT = Comparator.comparingInt(
                    (Volume volume) -> volume.accessModes().size())
            .thenComparing(Volume::capacity);

    void sync() {
        Optional<Volume> named = api.find(Volume.KIND, ObjectKey.clusterScoped(claim.volumeName()));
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

    private void confirm(Volume volume) {
        if (volume.claimKey().isEmpty() || volume.isReservedFor(claim)) {
            bind(volume, "the claim already names it");
        } else {
            lose("ClaimMisbound", "Two claims are bound to the same volume, this one is bound incorrectly");
        }
    }

    private void lose(String reason, String message) {
        if (!claim.status().string("phase").equals("Lost")) {
            api.updateStatus(Claim.KIND, claim, JsonObject.of("phase", "Lost"));
            api.recordWarning(claim, reason, message);
        }
    }

    private void bindToNamed(Volume volume) {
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
        boolean delayed = claim.storageClass(api)
                .filter(storageClass ->
                        storageClass.json().string("volumeBindingMode").equals("WaitForFirstConsumer"))
                .isPresent();
        Optional<Volume> match = LocalProvisioner.volumeMadeFor(claim, api)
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
    private Optional<Volume> bestMatch(boolean delayed) {
        LabelSelector selector = claim.spec().has("selector")
                ? LabelSelector.from(claim.spec().get("selector"))
                : LabelSelector.EVERYTHING;
        return api.list(Volume.KIND).stream()
                .filter(volume -> volume.isReservedFor(claim)
                        ? volume.capacity().compareTo(claim.request()) >= 0 && !volume.isTerminating()
                        : !delayed
                                && volume.claimKey().isEmpty()
                                && selector.matches(volume.labels())
                                && volume.mismatch(claim).isEmpty())
                .min(Comparator.comparing((Volume volume) -> !volume.isReservedFor(claim))
                        .thenComparing(BEST_FIT));
    }

    /** A claim that was made while there was no default class gets one later. One that asked for "" does not. */
    private void takeDefaultClassOrWait() {
        api.list(Kinds.STORAGE_CLASS).stream()
                .filter(storageClass -> !claim.spec().has("storageClassName")
                        && storageClass
                                .annotations()
                                .string("storageclass.kubernetes.io/is-default-class")
                                .equals("true"))
                .max(Comparator.comparingLong(Resource::createdAtMillis))
                .ifPresentOrElse(
                        storageClass -> api.update(
                                Claim.KIND,
                                claim.json().with("spec", claim.spec().with("storageClassName", storageClass.name()))),
                        () -> api.recordNormal(
                                claim,
                                "FailedBinding",
                                "no persistent volumes available for this claim and no storage class is set"));
    }

    private void askProvisioner() {
        String provisioner = claim.storageClass(api)
                .map(storageClass -> storageClass.json().string("provisioner"))
                .orElse("");
        if (provisioner.isEmpty()) {
            api.recordWarning(
                    claim, "ProvisioningFailed", "storageclass.storage.k8s.io \"" + claim.className() + "\" not found");
        } else if (provisioner.equals("kubernetes.io/no-provisioner")) {
            api.recordWarning(claim, "ProvisioningFailed", "no volume plugin matched name: " + provisioner);
        } else if (!claim.annotations().string(Claim.PROVISIONER).equals(provisioner)) {
            JsonObject annotations = claim.annotations()
                    .with(Claim.PROVISIONER, provisioner)
                    .with("volume.beta.kubernetes.io/storage-provisioner", provisioner);
            api.update(Claim.KIND, Metadata.withAnnotations(claim, annotations));
            api.recordNormal(
                    claim,
                    "ExternalProvisioning",
                    "Waiting for a volume to be created either by the external provisioner '" + provisioner
                            + "' or manually by the system administrator. If volume creation is delayed, please verify"
                            + " that the provisioner is running and correctly registered.");
        }
    }

    private void bind(Volume found, String why) {
        Volume volume = found;
        if (!volume.claimUid().equals(claim.uid())) {
            JsonObject marked = volume.claimKey().isPresent()
                    ? volume.json()
                    : Metadata.withAnnotations(volume, volume.annotations().with(Volume.BOUND_BY_CONTROLLER, "yes"));
            volume = api.update(
                    Volume.KIND, marked.with("spec", volume.spec().with("claimRef", Metadata.referenceTo(claim))));
        }
        volume.inPhase("Bound", "", api);
        if (!claim.hasBeenBound()) {
            JsonObject annotations = claim.annotations()
                    .with(Claim.BIND_COMPLETED, "yes")
                    .with(Volume.BOUND_BY_CONTROLLER, claim.volumeName().isEmpty() ? "yes" : null);
            api.update(
                    Claim.KIND,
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
        if (!claim.status().string("phase").equals("Bound")) {
            api.updateStatus(
                    Claim.KIND,
                    claim,
                    claim.status()
                            .with("phase", "Bound")
                            .with("accessModes", volume.accessModes())
                            .with("capacity", volume.spec().object("capacity")));
        }
    }
}
