package dev.kubesim.engine.cluster;

import dev.kubesim.engine.kernel.Kernel;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The step at which each command began. Its event comes at its end, and says this so that a rewind can undo it whole. */
final class CommandStarts {
    /** Far more than can run at once. An edit that nobody finishes never takes its own. */
    private static final int MAX_KEPT = 4096;

    private record State(SortedMap<Long, Long> stepByCommand) {}

    private final Kernel kernel;
    private final SortedMap<Long, Long> steps;

    CommandStarts(Kernel kernel) {
        this.kernel = kernel;
        this.steps = kernel.stateOutsideDigest("command-starts", State.class, () -> new State(new TreeMap<>()))
                .stepByCommand();
    }

    void begin(long commandId) {
        steps.put(commandId, kernel.timeline().steps());
        if (steps.size() > MAX_KEPT) {
            steps.remove(steps.firstKey());
        }
    }

    /** After an edit, a command goes on under another id. */
    void carry(long earlierId, long laterId) {
        Long step = take(earlierId);
        if (step != null) {
            steps.put(laterId, step);
        }
    }

    @Nullable
    Long take(long commandId) {
        return steps.remove(commandId);
    }
}
