package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import java.util.List;

/** A Pod's volumes, and the source of a PersistentVolume. */
final class VolumeSection {
    private VolumeSection() {}

    static void write(List<JsonObject> volumes, Description out, boolean inTemplate) {
        Description level = inTemplate ? out.nested() : out;
        level.line(volumes.isEmpty() ? "Volumes:\t" + Cells.NONE : "Volumes:");
        for (JsonObject volume : volumes) {
            out.indentedBy(inTemplate ? "   " : "  ").line(volume.string("name") + ":");
            volume.without("name")
                    .forEach((type, source) ->
                            source(type, source.asObject(), out.nested().nested()));
        }
    }

    static void source(String type, JsonObject source, Description out) {
        switch (type) {
            case "emptyDir" ->
                out.field("Type", "EmptyDir (a temporary directory that shares a pod's lifetime)")
                        .field("Medium", source.get("medium"))
                        .field("SizeLimit", source.string("sizeLimit", Cells.UNSET));
            case "hostPath" ->
                out.field("Type", "HostPath (bare host directory volume)")
                        .field("Path", source.get("path"))
                        .field("HostPathType", source.string("type", Cells.NONE));
            case "secret" ->
                out.field("Type", "Secret (a volume populated by a Secret)")
                        .field("SecretName", source.get("secretName"))
                        .field("Optional", source.bool("optional"));
            case "configMap" ->
                out.field("Type", "ConfigMap (a volume populated by a ConfigMap)")
                        .field("Name", source.get("name"))
                        .field("Optional", source.bool("optional"));
            case "persistentVolumeClaim" ->
                out.field(
                                "Type",
                                "PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)")
                        .field("ClaimName", source.get("claimName"))
                        .field("ReadOnly", source.bool("readOnly"));
            case "nfs" ->
                out.field("Type", "NFS (an NFS mount that lasts the lifetime of a pod)")
                        .field("Server", source.get("server"))
                        .field("Path", source.get("path"))
                        .field("ReadOnly", source.bool("readOnly"));
            case "local" ->
                out.field("Type", "LocalVolume (a persistent volume backed by local storage on a node)")
                        .field("Path", source.get("path"));
            case "image" ->
                out.field("Type", "Image (a container image or OCI artifact)")
                        .field("Reference", source.get("reference"))
                        .field("PullPolicy", source.get("pullPolicy"));
            case "csi" -> csi(source, out);
            case "downwardAPI" -> downwardApi(source, out);
            case "ephemeral" -> ephemeral(new PersistentVolumeClaim(source.object("volumeClaimTemplate")), out);
            case "projected" -> {
                out.field("Type", "Projected (a volume that contains injected data from multiple sources)");
                source.objects("sources").forEach(projection -> projection(projection, out));
            }
            default -> {
                out.field("Type", type);
                source.forEach(
                        (name, value) -> out.field(GeneralDescriber.label(name).replace(" ", ""), value));
            }
        }
    }

    private static void csi(JsonObject source, Description out) {
        out.field("Type", "CSI (a Container Storage Interface (CSI) volume source)")
                .field("Driver", source.get("driver"))
                .field("FSType", source.get("fsType"))
                .optional("VolumeHandle", source.get("volumeHandle"))
                .field("ReadOnly", source.bool("readOnly"))
                .labels("VolumeAttributes", source.object("volumeAttributes"));
    }

    private static void downwardApi(JsonObject source, Description out) {
        Description items = out.field("Type", "DownwardAPI (a volume populated by information about the pod)")
                .section("Items");
        for (JsonObject item : source.objects("items")) {
            items.row(item.object("fieldRef")
                            .string("fieldPath", item.object("resourceFieldRef").string("resource")) + " -> "
                    + item.string("path"));
        }
    }

    private static void ephemeral(PersistentVolumeClaim claim, Description out) {
        out.field(
                        "Type",
                        "EphemeralVolume (an inline specification for a volume that gets created and deleted with the pod)")
                .field("StorageClass", claim.className())
                .field("Volume", "")
                .metadata(claim)
                .field("Capacity", "")
                .field("Access Modes", "")
                .optional("VolumeMode", claim.spec().get("volumeMode"));
    }

    private static void projection(JsonObject projection, Description out) {
        if (projection.has("secret")) {
            out.field("SecretName", projection.object("secret").get("name"))
                    .field("Optional", projection.object("secret").bool("optional"));
        } else if (projection.has("configMap")) {
            out.field("ConfigMapName", projection.object("configMap").get("name"))
                    .field("Optional", projection.object("configMap").bool("optional"));
        } else if (projection.has("downwardAPI")) {
            out.field("DownwardAPI", true);
        } else {
            out.optional(
                    "TokenExpirationSeconds",
                    projection.object("serviceAccountToken").get("expirationSeconds"));
        }
    }
}
