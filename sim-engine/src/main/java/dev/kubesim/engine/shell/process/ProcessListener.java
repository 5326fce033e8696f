package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.text.Bytes;

/** Hears of the processes that were started with its name as their {@link Owner}. */
public interface ProcessListener {
    /** Called as the process writes. A chunk need not end with a line. */
    void onOutput(String tag, Channel channel, Bytes chunk);

    /** Called in a step of its own, after controllers have done the work that was due. A signal gives 128 + its number. */
    void onExit(String tag, ProcessId process, int exitCode);

    /** Whether its processes are a terminal's, be they in a container, rather than a Pod's own. */
    default boolean isTerminal() {
        return false;
    }

    /** Any process has been stopped by a signal. */
    default void onStop(ProcessId process) {}

    /** The number of processes in a busy loop in the userland has changed. Each wants one core. */
    default void onLoadChange(String userland, int busyProcesses) {}

    /** The {@link Userlands#appetiteOf appetite} of the userland has changed. */
    default void onAppetiteChange(String userland) {}

    /** The process waits for {@link Editors#finish}. */
    default void onEdit(String tag, ProcessId process, EditRequest edit) {}
}
