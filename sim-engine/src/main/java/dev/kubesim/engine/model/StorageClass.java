package dev.kubesim.engine.model;

import java.util.List;

/** A StorageClass. */
public record StorageClass(JsonObject json) implements KubeObject {
    public static final Kind<StorageClass> KIND = Kinds.STORAGE_CLASS.as(StorageClass::new);

    public boolean isDefault() {
        return DefaultClasses.isMarked(this);
    }

    public String provisioner() {
        return json.string("provisioner");
    }

    /** False where its volumes are made by hand. */
    public boolean canProvision() {
        return !provisioner().equals("kubernetes.io/no-provisioner");
    }

    public String reclaimPolicy() {
        return json.string("reclaimPolicy", "Delete");
    }

    public String bindingMode() {
        return json.string("volumeBindingMode", "Immediate");
    }

    public boolean waitsForFirstConsumer() {
        return bindingMode().equals("WaitForFirstConsumer");
    }

    public boolean allowsExpansion() {
        return json.bool("allowVolumeExpansion");
    }

    /** Whether its allowedTopologies let a volume be made for the node. */
    public boolean allows(Node node) {
        List<JsonObject> terms = json.objects("allowedTopologies");
        return terms.isEmpty()
                || terms.stream()
                        .anyMatch(term -> term.objects("matchLabelExpressions").stream()
                                .allMatch(label -> node.labels().has(label.string("key"))
                                        && label.strings("values")
                                                .contains(node.labels().string(label.string("key")))));
    }
}
