package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.files.SharedFiles;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a container, or the learner's side of a terminal, has to itself: processes, a host name and a tree of files. This
 * is its saved state, apart from the files.
 */
final class Userland {
    UserlandSpec spec = new UserlandSpec(UserlandSpec.Kind.CONTAINER, "", "", List.of(), false);
    final NavigableMap<Integer, ProcessState> processes = new TreeMap<>();
    final NavigableMap<Integer, Pipe> pipes = new TreeMap<>();

    @Nullable
    RandomStream random;

    /** See {@link SharedFiles}. */
    JsonObject sharedFiles = JsonObject.EMPTY;

    long cpuMillis;
    int busyProcesses;

    /** Kept for terminals only: a container whose visitors have left must be as it was. */
    int lastPid;
}
