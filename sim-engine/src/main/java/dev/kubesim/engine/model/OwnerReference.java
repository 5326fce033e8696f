package dev.kubesim.engine.model;

/** One entry of {@code metadata.ownerReferences}. */
public record OwnerReference(JsonObject json) implements View {
    public static OwnerReference toController(KubeObject owner) {
        return new OwnerReference(JsonObject.of(
                "apiVersion",
                owner.apiVersion(),
                "kind",
                owner.kind(),
                "name",
                owner.name(),
                "uid",
                owner.uid(),
                "controller",
                true,
                "blockOwnerDeletion",
                true));
    }

    public String apiVersion() {
        return json.string("apiVersion");
    }

    public String kind() {
        return json.string("kind");
    }

    public String name() {
        return json.string("name");
    }

    public String uid() {
        return json.string("uid");
    }

    public boolean isController() {
        return json.bool("controller");
    }

    public boolean blocksOwnerDeletion() {
        return json.bool("blockOwnerDeletion");
    }
}
