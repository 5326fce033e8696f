package dev.kubesim.engine.node.runtime;

/** Hears what happens in the runtime. A listener may read and set timers, but should do its work in a later step. */
public interface RuntimeListener {
    default void onExit(String podUid) {}

    /** A port of the Pod has opened or closed, or its answers may have changed. */
    default void onAnswersChange(String podUid) {}

    default void onCommandEnd(String podUid, ContainerCommands.Purpose purpose) {}

    /** A log of the Pod takes another block of its node's disk. */
    default void onLogGrowth(String podUid) {}

    /** The node's use of memory, or its rate of growth, has changed. */
    default void onUsageChange(String node) {}

    /** The node ran out of memory, and its kernel killed this container. */
    default void onSystemOutOfMemory(String node, ContainerRun victim) {}
}
