package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;

/** Describes a PersistentVolumeClaim and the Pods that use it. */
final class ClaimDescriber implements Describer {
    @Override
    public void describe(Resource claim, Description out, Lookup lookup) {
        out.identity(claim)
                .field("StorageClass", new PersistentVolumeClaim(claim.json()).className())
                .field("Status", phase(claim, lookup.now()))
                .field("Volume", claim.spec().get("volumeName"))
                .metadata(claim)
                .field("Finalizers", Description.slice(claim.finalizers()))
                .field("Capacity", claim.status().object("capacity").get("storage"))
                .field("Access Modes", Cells.accessModes(claim.status().strings("accessModes")))
                .optional("VolumeMode", claim.spec().get("volumeMode"));
        JsonObject source = claim.spec().object("dataSource");
        if (!source.isEmpty()) {
            out.section("DataSource")
                    .optional("APIGroup", source.get("apiGroup"))
                    .field("Kind", source.get("kind"))
                    .field("Name", source.get("name"));
        }
        out.list(
                "Used By",
                lookup.listIfAllowed(Kinds.POD, claim.namespace(), "", "").stream()
                        .map(Pod::new)
                        .filter(pod -> claim.isControlledBy(pod)
                                || pod.volumes().stream()
                                        .anyMatch(volume -> volume.object("persistentVolumeClaim")
                                                .string("claimName")
                                                .equals(claim.name())))
                        .map(Pod::name)
                        .toList());
        NodeDescriber.conditions(claim, "LastProbeTime", "lastProbeTime", out);
    }

    static String phase(Resource object, long now) {
        return object.isTerminating()
                ? "Terminating (lasts " + Cells.since(object.metadata(), "deletionTimestamp", now) + ")"
                : object.status().string("phase");
    }
}
