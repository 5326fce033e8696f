package dev.kubesim.engine.scheduler.plugins;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.NodeAffinity;
import dev.kubesim.engine.model.Quantity;

/** A PersistentVolume, as scheduling reads it. */
record Volume(JsonObject json) implements KubeObject {
    static final Kind<Volume> KIND = Kinds.PERSISTENT_VOLUME.as(Volume::new);

    Quantity size() {
        return Quantity.from(spec().object("capacity").get("storage"));
    }

    boolean isReachableFrom(Node node) {
        JsonObject required = spec().at("nodeAffinity", "required");
        return required.isEmpty() || NodeAffinity.matchesSelector(required, node);
    }

    boolean isPromisedTo(VolumeClaim claim) {
        JsonObject reference = spec().object("claimRef");
        return reference.string("name").equals(claim.name())
                && reference.string("namespace").equals(claim.namespace())
                && reference.string("uid", claim.uid()).equals(claim.uid());
    }

    /** Whether it is free for the claim and is what the claim asks for. */
    boolean suits(VolumeClaim claim) {
        if (isTerminating()
                || size().compareTo(claim.size()) < 0
                || !spec().string("storageClassName").equals(claim.className())
                || !spec().string("volumeMode").equals(claim.spec().string("volumeMode"))) {
            return false;
        }
        if (spec().has("claimRef")) {
            return isPromisedTo(claim);
        }
        Json selector = claim.spec().get("selector");
        return status().string("phase").equals("Available")
                && (selector.isNull() || LabelSelector.from(selector).matches(labels()))
                && spec().strings("accessModes").containsAll(claim.accessModes());
    }

    JsonObject promisedTo(VolumeClaim claim) {
        JsonObject reference = JsonObject.of("apiVersion", "v1", "kind", claim.kind(), "namespace", claim.namespace())
                .with("name", claim.name())
                .with("uid", claim.uid())
                .with("resourceVersion", claim.resourceVersion());
        return json.update("spec", spec -> spec.with("claimRef", reference))
                .update(
                        "metadata",
                        metadata -> metadata.with(
                                "annotations", annotations().with("pv.kubernetes.io/bound-by-controller", "yes")));
    }
}
