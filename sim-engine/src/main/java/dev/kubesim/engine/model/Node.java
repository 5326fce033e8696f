package dev.kubesim.engine.model;

import java.util.List;

/** A Node. */
public record Node(JsonObject json) implements KubeObject {
    public boolean isReady() {
        return isConditionTrue("Ready");
    }

    public boolean isUnschedulable() {
        return spec().bool("unschedulable");
    }

    public List<Taint> taints() {
        return spec().array("taints").view(Taint::new);
    }

    public JsonObject allocatable() {
        return status().object("allocatable");
    }

    /** The InternalIP address, or "". */
    public String ip() {
        return status().objects("addresses").stream()
                .filter(address -> address.string("type").equals("InternalIP"))
                .map(address -> address.string("address"))
                .findFirst()
                .orElse("");
    }
}
