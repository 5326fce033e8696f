package dev.kubesim.engine.kubectl.describe;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.StorageClass;
import java.util.List;

/** Describes a StorageClass. */
final class StorageClassDescriber implements Describer {
    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        JsonObject json = object.json();
        out.identity(object)
                .field("IsDefaultClass", new StorageClass(json).isDefault() ? "Yes" : "No")
                .field("Annotations", Cells.labels(object.annotations()))
                .field("Provisioner", json.get("provisioner"))
                .field("Parameters", Cells.labels(json.object("parameters")))
                .field(
                        "AllowVolumeExpansion",
                        json.has("allowVolumeExpansion")
                                ? Description.titleCase(json.bool("allowVolumeExpansion"))
                                : Cells.UNSET)
                .line(json.has("mountOptions") ? "MountOptions:" : "MountOptions:\t" + Cells.NONE);
        json.strings("mountOptions").forEach(out.nested()::row);
        out.optional("ReclaimPolicy", json.get("reclaimPolicy"))
                .optional("VolumeBindingMode", json.get("volumeBindingMode"));
        List<JsonObject> terms = json.objects("allowedTopologies");
        if (!terms.isEmpty()) {
            out.field("AllowedTopologies", "");
        }
        for (int index = 0; index < terms.size(); index++) {
            out.nested()
                    .list(
                            "Term " + index,
                            Lists.transform(
                                    terms.get(index).objects("matchLabelExpressions"),
                                    label -> label.string("key") + " in " + label.strings("values")));
        }
    }
}
