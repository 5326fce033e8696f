package dev.kubesim.engine.model;

/** A workload that keeps a stated number of Pods. */
public interface Replicated extends Workload {
    /** How many it wants. */
    default int replicas() {
        return spec().integer("replicas", 1);
    }

    /** How many it has. */
    default int actualReplicas() {
        return status().integer("replicas");
    }

    default int readyReplicas() {
        return status().integer("readyReplicas");
    }

    default int availableReplicas() {
        return status().integer("availableReplicas");
    }
}
