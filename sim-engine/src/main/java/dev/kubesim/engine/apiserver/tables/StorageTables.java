package dev.kubesim.engine.apiserver.tables;

import static dev.kubesim.engine.apiserver.tables.Cells.UNSET;
import static dev.kubesim.engine.apiserver.tables.Cells.accessModes;
import static dev.kubesim.engine.apiserver.tables.Cells.join;
import static dev.kubesim.engine.apiserver.tables.Cells.orNone;
import static dev.kubesim.engine.apiserver.tables.TablePrinter.named;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.PersistentVolume;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.StorageClass;

/** Volumes, claims, classes and drivers. */
final class StorageTables {
    private StorageTables() {}

    static ImmutableMap<String, TablePrinter> printers() {
        return ImmutableMap.<String, TablePrinter>builder()
                .put("persistentvolumes", volumes())
                .put("persistentvolumeclaims", claims())
                .put("storageclasses.storage.k8s.io", classes())
                .put("csidrivers.storage.k8s.io", drivers())
                .put(
                        "csinodes.storage.k8s.io",
                        named().typed(
                                        "Drivers",
                                        "integer",
                                        object -> object.spec().array("drivers").size())
                                .age())
                .put("volumeattachments.storage.k8s.io", attachments())
                .put(
                        "volumeattributesclasses.storage.k8s.io",
                        named().text("DriverName", object -> object.json().string("driverName"))
                                .age())
                .buildOrThrow();
    }

    private static TablePrinter volumes() {
        return named().text(
                        "Capacity", volume -> volume.spec().object("capacity").string("storage", "0"))
                .text("Access Modes", volume -> accessModes(volume.spec().strings("accessModes")))
                .text("Reclaim Policy", volume -> volume.spec().string("persistentVolumeReclaimPolicy"))
                .text("Status", StorageTables::phase)
                .text(
                        "Claim",
                        volume -> new PersistentVolume(volume.json())
                                .claimKey()
                                .map(key -> key.namespace() + "/" + key.name())
                                .orElse(""))
                .text("StorageClass", volume -> new PersistentVolume(volume.json()).className())
                .text("VolumeAttributesClass", volume -> volume.spec().string("volumeAttributesClassName", UNSET))
                .text("Reason", volume -> volume.status().string("reason"))
                .age()
                .wide("VolumeMode", volume -> volume.spec().string("volumeMode", UNSET));
    }

    private static TablePrinter claims() {
        return named().text("Status", StorageTables::phase)
                .text("Volume", claim -> claim.spec().string("volumeName"))
                .text(
                        "Capacity",
                        claim -> claim.spec().has("volumeName")
                                ? claim.status().object("capacity").string("storage", "0")
                                : "")
                .text(
                        "Access Modes",
                        claim -> claim.spec().has("volumeName")
                                ? accessModes(claim.status().strings("accessModes"))
                                : "")
                .text("StorageClass", claim -> new PersistentVolumeClaim(claim.json()).className())
                .text("VolumeAttributesClass", claim -> claim.spec().string("volumeAttributesClassName", UNSET))
                .age()
                .wide("VolumeMode", claim -> claim.spec().string("volumeMode", UNSET));
    }

    private static String phase(Resource object) {
        return object.isTerminating() ? "Terminating" : object.status().string("phase");
    }

    private static TablePrinter classes() {
        return TablePrinter.empty()
                .text(
                        "Name",
                        object -> object.name() + (new StorageClass(object.json()).isDefault() ? " (default)" : ""))
                .text("Provisioner", object -> new StorageClass(object.json()).provisioner())
                .text("ReclaimPolicy", object -> new StorageClass(object.json()).reclaimPolicy())
                .text("VolumeBindingMode", object -> new StorageClass(object.json()).bindingMode())
                .text("AllowVolumeExpansion", object -> new StorageClass(object.json()).allowsExpansion())
                .age();
    }

    private static TablePrinter drivers() {
        return named().typed(
                        "AttachRequired", "boolean", driver -> driver.spec().bool("attachRequired", true))
                .typed("PodInfoOnMount", "boolean", driver -> driver.spec().bool("podInfoOnMount"))
                .typed("StorageCapacity", "boolean", driver -> driver.spec().bool("storageCapacity"))
                .text(
                        "TokenRequests",
                        driver -> driver.spec().has("tokenRequests")
                                ? join(driver.spec().objects("tokenRequests"), "audience")
                                : UNSET)
                .typed("RequiresRepublish", "boolean", driver -> driver.spec().bool("requiresRepublish"))
                .text("Modes", driver -> orNone(String.join(",", driver.spec().strings("volumeLifecycleModes"))))
                .age();
    }

    private static TablePrinter attachments() {
        return named().text("Attacher", object -> object.spec().string("attacher"))
                .text("PV", object -> object.spec().object("source").string("persistentVolumeName"))
                .text("Node", object -> object.spec().string("nodeName"))
                .typed("Attached", "boolean", object -> object.status().bool("attached"))
                .age();
    }
}
