package dev.kubesim.engine.shell.process;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;

/** What becomes of a utility that reads a device to its end: it uses a core for ever, and some fill the memory. */
final class EndlessReader implements Program {
    static final String NAME = "endless-reader";

    /** These keep a whole line, and zeros have no newline. */
    private static final ImmutableSet<String> LINE_KEEPERS =
            ImmutableSet.of("awk", "cut", "grep", "rev", "sed", "sort", "tac", "tail", "uniq");

    private static final String SWALLOWER = "tail";
    private static final long BYTES_PER_SECOND = 500 << 20;

    @Stored("endless-reader")
    private record Reading(boolean keepsAll) {}

    static Step takeOver(ProcessState process, boolean areZeros) {
        String program = process.program;
        boolean keepsAll =
                program.equals("sort") || program.equals("tac") || (areZeros && LINE_KEEPERS.contains(program));
        if (!LINE_KEEPERS.contains(program) && !program.endsWith("sum") && !program.equals("wc")) {
            throw new NotSimulatedException(
                    "reading a device to its end is not simulated; take a part of it with head -c");
        }
        return Step.replaceWith(Launch.of(process.command).running(NAME).withState(new Reading(keepsAll)));
    }

    /**
     * People fill memory with {@code head -c 500m /dev/zero | tail}. What no longer fits in the pipe is dropped, and counts as
     * the memory of {@code tail}. Says whether this was such a case.
     */
    static boolean swallows(Processes processes, Descriptor pipe, Bytes bytes) {
        ProcessState tail = processes
                .waitingOn(pipe.dataTopic())
                .filter(reader -> reader.program.equals(SWALLOWER))
                .findFirst()
                .orElse(null);
        if (tail == null || processes.userlands().isTerminal(tail.id.userland()) || !bytes.isAllZeros()) {
            return false;
        }
        long now = processes.kernel().now();
        processes.setAppetite(
                tail, new Appetite(Math.max(Volumes.MAX_FILE_BYTES, tail.memoryBytes(now)) + bytes.size(), 0, now));
        return true;
    }

    static boolean hasSwallowed(ProcessState process) {
        return process.program.equals(SWALLOWER) && process.appetite != null;
    }

    @Override
    public Step run(Context context) {
        if (context.state(Reading.class).orElseThrow().keepsAll()) {
            context.holdMemory(0, BYTES_PER_SECOND);
        }
        return Step.burn(context, new Reading(false));
    }
}
