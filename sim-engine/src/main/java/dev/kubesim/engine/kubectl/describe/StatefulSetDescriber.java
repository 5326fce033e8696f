package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.StatefulSet;

/** Describes a StatefulSet. */
final class StatefulSetDescriber implements Describer {
    @Override
    public void describe(Resource set, Description out, Lookup lookup) {
        LabelSelector selector = LabelSelector.from(set.spec().get("selector"));
        JsonObject strategy = set.spec().object("updateStrategy");
        out.identity(set)
                .time("CreationTimestamp", set.metadata().time("creationTimestamp"))
                .field("Selector", selector)
                .metadata(set)
                .field(
                        "Replicas",
                        set.spec().integer("replicas") + " desired | "
                                + set.status().integer("replicas") + " total")
                .field("Update Strategy", strategy.get("type"))
                .nested()
                .optional("Partition", strategy.object("rollingUpdate").get("partition"))
                .optional("MaxUnavailable", strategy.object("rollingUpdate").get("maxUnavailable"));
        PodSections.podsStatus(set, selector, out, lookup);
        PodSections.template(set.spec().object("template"), out);
        out.line(set.spec().has("volumeClaimTemplates") ? "Volume Claims:" : "Volume Claims:\t" + Cells.NONE);
        for (PersistentVolumeClaim claim : new StatefulSet(set.json()).claimTemplates()) {
            out.nested()
                    .field("Name", claim.name())
                    .field("StorageClass", claim.className())
                    .labels("Labels", claim.labels())
                    .labels("Annotations", claim.annotations())
                    .field("Capacity", claim.spec().at("resources", "requests").get("storage"))
                    .field("Access Modes", Description.slice(claim.spec().strings("accessModes")));
        }
    }
}
