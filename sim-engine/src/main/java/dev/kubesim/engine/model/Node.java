package dev.kubesim.engine.model;

import java.util.List;

/** A Node. */
public record Node(JsonObject json) implements KubeObject {
    public static final String HOSTNAME = "kubernetes.io/hostname";
    public static final String ZONE = "topology.kubernetes.io/zone";
    public static final String LEASE_NAMESPACE = "kube-node-lease";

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

    /** Whether it has a taint of this key and effect, whatever the value. */
    public boolean hasTaint(Taint taint) {
        return taints().stream().anyMatch(taint::matches);
    }

    /** The Lease that its kubelet renews. */
    public ObjectKey leaseKey() {
        return new ObjectKey(LEASE_NAMESPACE, name());
    }

    public String ip() {
        return address("InternalIP");
    }

    /** Its first address of this type, or "". */
    public String address(String type) {
        return status().objects("addresses").stream()
                .filter(address -> address.string("type").equals(type))
                .map(address -> address.string("address"))
                .findFirst()
                .orElse("");
    }
}
