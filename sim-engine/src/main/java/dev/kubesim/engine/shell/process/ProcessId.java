package dev.kubesim.engine.shell.process;

/** Names a process. Pids are counted for each userland, and one that has ended may be used again. */
public record ProcessId(String userland, int pid) implements Comparable<ProcessId> {
    /** A container's first process. */
    public static ProcessId initOf(String userland) {
        return new ProcessId(userland, 1);
    }

    String exitTopic() {
        return "exit:" + userland + ":" + pid;
    }

    @Override
    public int compareTo(ProcessId other) {
        int byUserland = userland.compareTo(other.userland);
        return byUserland != 0 ? byUserland : Integer.compare(pid, other.pid);
    }
}
