package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.kernel.RandomStream;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The saved state of the terminal or of one container, apart from its files. */
final class Machine {
    MachineSpec spec = new MachineSpec("", "", List.of(), false);
    final NavigableMap<Integer, ProcessState> processes = new TreeMap<>();
    final NavigableMap<Integer, Pipe> pipes = new TreeMap<>();

    @Nullable
    RandomStream random;

    long cpuMillis;
    int busyProcesses;

    /** Kept for terminals only: a container whose visitors have left must be as it was. */
    int lastPid;
}
