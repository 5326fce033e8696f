package dev.kubesim.engine.node.kubelet;

/** The kubelets' timers. */
record Wakeup(Task task, String id) {
    enum Task {
        /** The first look at the Pod with this key. */
        ADMIT,
        /** A pass over the Pod with this UID. */
        SYNC,
        /** The probes that are due in the Pod with this UID. */
        PROBE,
        /** New content for the volumes of the Pod with this UID. */
        REFRESH,
        /** The named node's Lease, and its status if that is due. */
        HEARTBEAT,
        /** The named node's status. */
        REPORT,
        /** The named node's eviction manager. */
        EVICT
    }
}
