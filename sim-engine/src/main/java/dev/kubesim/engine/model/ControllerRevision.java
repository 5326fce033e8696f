package dev.kubesim.engine.model;

/** One template in the history of a StatefulSet or a DaemonSet. */
public record ControllerRevision(JsonObject json) implements KubeObject {
    public static final Kind<ControllerRevision> KIND = Kinds.CONTROLLER_REVISION.as(ControllerRevision::new);

    /** The label that tells which revision a Pod was made from. */
    public static final String HASH = "controller-revision-hash";

    public long number() {
        return json.longInteger("revision", 0);
    }

    public JsonObject template() {
        return json.at("data", "spec", "template").without("$patch");
    }
}
