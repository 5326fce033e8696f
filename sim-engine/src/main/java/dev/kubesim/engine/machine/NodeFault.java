package dev.kubesim.engine.machine;

/** What can be wrong with a node. */
public enum NodeFault {
    /** The machine is off, and its containers with it. */
    POWER_OFF,
    /** The kubelet cannot reach the API server. Containers go on. */
    PARTITION,
    /** Something outside the Pods takes whatever memory they leave. */
    MEMORY_PRESSURE,
    /** Something outside the Pods keeps the disk full. */
    DISK_PRESSURE
}
