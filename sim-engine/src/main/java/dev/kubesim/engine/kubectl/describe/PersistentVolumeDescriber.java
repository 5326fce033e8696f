package dev.kubesim.engine.kubectl.describe;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.PersistentVolume;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** Describes a PersistentVolume. */
final class PersistentVolumeDescriber implements Describer {
    private static final ImmutableSet<String> NOT_SOURCES = ImmutableSet.of("capacity", "claimRef", "nodeAffinity");

    @Override
    public void describe(Resource volume, Description out, Lookup lookup) {
        JsonObject spec = volume.spec();
        JsonObject claim = spec.object("claimRef");
        out.identity(volume)
                .metadata(volume)
                .field("Finalizers", Description.slice(volume.finalizers()))
                .field("StorageClass", new PersistentVolume(volume.json()).className())
                .field("Status", ClaimDescriber.phase(volume, lookup.now()))
                .field("Claim", new ObjectKey(claim.string("namespace"), claim.string("name")))
                .field("Reclaim Policy", spec.get("persistentVolumeReclaimPolicy"))
                .field("Access Modes", Cells.accessModes(spec.strings("accessModes")))
                .optional("VolumeMode", spec.get("volumeMode"))
                .field("Capacity", spec.object("capacity").get("storage"));
        affinity(spec.at("nodeAffinity", "required").objects("nodeSelectorTerms"), out);
        Description source = out.field("Message", volume.status().get("message"))
                .section("Source")
                .nested();
        spec.forEach((type, value) -> {
            if (value instanceof JsonObject fields && !NOT_SOURCES.contains(type)) {
                VolumeSection.source(type, fields, source);
            }
        });
    }

    private static void affinity(List<JsonObject> terms, Description out) {
        out.field("Node Affinity", terms.isEmpty() ? Cells.NONE : "");
        if (!terms.isEmpty()) {
            out.nested().field("Required Terms", "");
        }
        for (int index = 0; index < terms.size(); index++) {
            out.nested()
                    .nested()
                    .list(
                            "Term " + index,
                            Lists.transform(
                                    terms.get(index).objects("matchExpressions"),
                                    PersistentVolumeDescriber::expression));
        }
    }

    private static String expression(JsonObject expression) {
        return expression.string("key") + " " + Ascii.toLowerCase(expression.string("operator"))
                + (expression.has("values") ? " " + expression.strings("values") : "");
    }
}
