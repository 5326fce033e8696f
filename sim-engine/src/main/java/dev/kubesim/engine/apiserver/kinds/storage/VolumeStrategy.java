package dev.kubesim.engine.apiserver.kinds.storage;

import dev.kubesim.engine.apiserver.kinds.pod.ClaimSpecRules;
import dev.kubesim.engine.apiserver.kinds.pod.PodDefaults;
import dev.kubesim.engine.apiserver.kinds.pod.PodWarnings;
import dev.kubesim.engine.apiserver.kinds.pod.StorageSources;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.StorageObject;
import dev.kubesim.engine.text.Timestamps;
import java.util.List;

/** The rules of a PersistentVolume. */
public final class VolumeStrategy extends KindRules {
    private static final List<String> SOURCES = List.of(
            "hostPath",
            "gcePersistentDisk",
            "awsElasticBlockStore",
            "glusterfs",
            "flocker",
            "nfs",
            "rbd",
            "quobyte",
            "cephfs",
            "iscsi",
            "cinder",
            "fc",
            "flexVolume",
            "azureFile",
            "vsphereVolume",
            "photonPersistentDisk",
            "portworxVolume",
            "azureDisk",
            "scaleIO",
            "local",
            "storageos",
            "csi");
    private static final List<String> CSI_SECRETS = List.of(
            "controllerPublishSecretRef", "controllerExpandSecretRef", "nodePublishSecretRef", "nodeExpandSecretRef");

    public VolumeStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject volume) {
        return volume.update(
                        "spec",
                        spec -> Defaults.text(
                                        PodDefaults.storageSource(spec), "persistentVolumeReclaimPolicy", "Retain")
                                .withDefault("volumeMode", "Filesystem")
                                .updateIfPresent("capacity", Defaults::roundedUp))
                .update("status", status -> Defaults.text(status, "phase", "Pending"));
    }

    @Override
    public JsonObject prepare(JsonObject volume, Write write) {
        JsonObject old = write.old() == null ? JsonObject.EMPTY : write.old().object("status");
        JsonObject status = write.old() == null ? JsonObject.of("phase", "Pending") : volume.object("status");
        boolean steady = status.get("phase").equals(old.get("phase")) && old.has("lastPhaseTransitionTime");
        return volume.with(
                "status",
                steady
                        ? status.withDefault("lastPhaseTransitionTime", old.get("lastPhaseTransitionTime"))
                        : status.with(
                                "lastPhaseTransitionTime",
                                Timestamps.format(write.store().now())));
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        spec.at("accessModes").require();
        ClaimSpecRules.accessModes(spec.at("accessModes"));
        capacity(spec.at("capacity"));
        spec.at("persistentVolumeReclaimPolicy").oneOf(List.of("Delete", "Recycle", "Retain"));
        Field affinity = spec.at("nodeAffinity");
        if (affinity.isSet() && affinity.at("required").requireSet("must specify required node constraints")) {
            Selectors.node(affinity.at("required"));
        }
        StorageSources.exactlyOne(spec, SOURCES, source -> source(source, root));
        if (spec.at("hostPath").at("path").text().matches("/+")
                && spec.at("persistentVolumeReclaimPolicy").is("Recycle")) {
            spec.at("persistentVolumeReclaimPolicy").forbidden("may not be 'recycle' for a hostPath mount of '/'");
        }
        spec.at("storageClassName").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
        spec.at("volumeMode").oneOfIfSet("Block", "Filesystem");
        spec.at("volumeAttributesClassName").ifSet(name -> {
            if (name.require("an empty string is disallowed")) {
                name.check(Format.DNS_SUBDOMAIN);
            }
            spec.at("csi").requireSet("has to be specified when using volumeAttributesClassName");
        });
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        Field spec = root.at("spec");
        JsonObject oldSpec = old.object("spec");
        if (SOURCES.stream().anyMatch(type -> !spec.at(type).value().equals(oldSpec.get(type)))) {
            spec.pretendChild("persistentvolumesource", JsonNull.NULL)
                    .forbidden("spec.persistentvolumesource is immutable after creation");
        }
        spec.at("volumeMode").shownAs("volumeMode").immutable(oldSpec.get("volumeMode"));
        if (oldSpec.has("nodeAffinity")) {
            spec.at("nodeAffinity")
                    .shownAs("nodeAffinity")
                    .immutable(oldSpec.get("nodeAffinity"), "core.v1.VolumeNodeAffinity");
        }
    }

    @Override
    protected void warn(Field root, Write write) {
        warnOfClassAnnotation(root, write);
        root.at("metadata")
                .at("annotations")
                .entry("volume.beta.kubernetes.io/mount-options")
                .ifSet(old -> write.warnings()
                        .accept(old.path() + ": deprecated since v1.31; use \"mountOptions\" attribute instead"));
        if (root.at("spec").at("persistentVolumeReclaimPolicy").is("Recycle")) {
            write.warnings()
                    .accept(
                            "spec.persistentVolumeReclaimPolicy: The Recycle reclaim policy is deprecated. Instead, the recommended approach is to use dynamic provisioning.");
        }
        root.at("spec")
                .at("nodeAffinity")
                .at("required")
                .at("nodeSelectorTerms")
                .items()
                .forEach(term -> PodWarnings.nodeSelectorTerm(term, write.warnings()));
        PodWarnings.deprecatedSources(root.at("spec"), write.warnings());
    }

    static void warnOfClassAnnotation(Field root, Write write) {
        root.at("metadata")
                .at("annotations")
                .entry(StorageObject.CLASS_ANNOTATION)
                .ifSet(old -> write.warnings()
                        .accept(old.path() + ": deprecated since v1.8; use \"storageClassName\" attribute instead"));
    }

    private static void capacity(Field capacity) {
        capacity.require();
        if (!capacity.has("storage") || capacity.size() > 1) {
            capacity.unsupportedAs(capacity.value().toString(), List.of("storage"));
        }
        for (Field amount : capacity.entries()) {
            if (Quantity.from(amount.value()).signum() < 0) {
                amount.invalid(Quantity.from(amount.value()).value(), "must be a valid resource quantity");
            }
            ClaimSpecRules.positive(amount);
        }
    }

    private static void source(Field source, Field root) {
        StorageSources.check(source, root.at("metadata").at("name"), true);
        if (source.key().equals("local")) {
            root.at("spec").at("nodeAffinity").requireSet("Local volume requires node affinity");
        } else if (source.key().equals("csi")) {
            StorageSources.driverName(source.at("driver"));
            source.at("volumeHandle").require();
            CSI_SECRETS.forEach(key -> source.at(key).ifSet(secret -> {
                secret.at("name").require(Format.DNS_SUBDOMAIN);
                secret.at("namespace").require(Format.DNS_LABEL);
            }));
        }
    }
}
