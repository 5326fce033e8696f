package dev.kubesim.engine.shell.process;

import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.kernel.Kernel;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/** What the end of a process means for its parent and its children. */
final class Kinship {
    private static final int REMEMBERED_ORPHANS = 256;
    private static final int UNKNOWN_EXIT_CODE = 127;

    /** A background job outlives the command that started it, and a later command may wait for it. */
    private record Orphans(SortedMap<String, NavigableMap<Integer, Integer>> exitCodesByUserland) {}

    private final Processes processes;
    private final Kernel kernel;
    private final Userlands userlands;
    private final SortedMap<String, NavigableMap<Integer, Integer>> orphanExitCodes;

    Kinship(Processes processes, Kernel kernel, Userlands userlands) {
        this.processes = processes;
        this.kernel = kernel;
        this.userlands = userlands;
        orphanExitCodes = kernel.stateOutsideDigest("shell.orphans", Orphans.class, () -> new Orphans(new TreeMap<>()))
                .exitCodesByUserland();
    }

    void forget(String userlandId) {
        orphanExitCodes.remove(userlandId);
    }

    int orphanExitCode(ProcessId id) {
        return orphanExitCodes
                .getOrDefault(id.userland(), ImmutableSortedMap.of())
                .getOrDefault(id.pid(), UNKNOWN_EXIT_CODE);
    }

    void abandonChildren(ProcessState process) {
        for (ProcessState.Child entry : process.children) {
            ProcessState child = entry.exitCode() == null ? userlands.process(entry.id()) : null;
            if (child != null) {
                child.parent = null;
                if (!child.id.userland().equals(process.id.userland())) {
                    hangUp(child);
                }
            } else if (entry.exitCode() != null) {
                rememberOrphan(entry.id(), entry.exitCode());
            }
        }
    }

    void tellParent(ProcessState process, int exitCode) {
        ProcessState parent = process.parent == null ? null : userlands.process(process.parent);
        if (parent == null) {
            rememberOrphan(process.id, exitCode);
            return;
        }
        parent.children.replaceAll(child -> child.id().equals(process.id) && child.exitCode() == null
                ? new ProcessState.Child(child.id(), child.capture(), exitCode, process.killedBy)
                : child);
        // A loop of short commands is as busy as one long command.
        if (parent.topics.contains(process.id.exitTopic())
                && parent.id.userland().equals(process.id.userland())
                && process.killedBy == null) {
            parent.work = process.work;
            parent.lastRunMillis = kernel.now();
            long owedMillis = Math.max(0, process.busyUntilMillis - kernel.now());
            parent.busyUntilMillis = Math.max(parent.busyUntilMillis, kernel.now()) + owedMillis;
        }
    }

    private void hangUp(ProcessState remote) {
        if (remote.tty == null) {
            processes.signalTree(remote.id, Signal.HUP);
        } else {
            processes.ttys().hangUp(remote.tty);
        }
    }

    private void rememberOrphan(ProcessId id, int exitCode) {
        if (userlands.isInteractive(id.userland())) {
            NavigableMap<Integer, Integer> exitCodes =
                    orphanExitCodes.computeIfAbsent(id.userland(), userland -> new TreeMap<>());
            exitCodes.put(id.pid(), exitCode);
            if (exitCodes.size() > REMEMBERED_ORPHANS) {
                exitCodes.pollFirstEntry();
            }
        }
    }
}
