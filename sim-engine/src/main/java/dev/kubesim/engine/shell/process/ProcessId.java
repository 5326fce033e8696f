package dev.kubesim.engine.shell.process;

/** Names a process. Pids are counted for each machine, and one that has ended may be used again. */
public record ProcessId(String machine, int pid) implements Comparable<ProcessId> {
    /** A container's first process. */
    public static ProcessId initOf(String machine) {
        return new ProcessId(machine, 1);
    }

    String exitTopic() {
        return "exit:" + machine + ":" + pid;
    }

    @Override
    public int compareTo(ProcessId other) {
        int byMachine = machine.compareTo(other.machine);
        return byMachine != 0 ? byMachine : Integer.compare(pid, other.pid);
    }
}
