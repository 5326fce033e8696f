package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.kernel.WorkMeter;
import dev.kubesim.engine.model.Work;
import java.util.List;
import java.util.Map;

/**
 * Bounds the memory of all a lab's processes together. Growing takes work, so a process is weighed again only once it
 * has done enough to have grown by a fair part, and small ones are never weighed or counted.
 */
final class Footprints {
    private static final long MAX_TOTAL_BYTES = 128L << 20;
    private static final long WEIGH_AFTER_BYTES = 256 << 10;
    private static final long UNCOUNTED_BYTES = 64 << 10;
    private static final int NANOS_PER_BYTE = 2;

    private Footprints() {}

    /** Call it after each step. It throws {@link Work.Exceeded} if the process has grown past what is left. */
    static void review(ProcessState process, long work, Machines machines, WorkMeter meter) {
        process.unweighedBytes += work * Pace.BYTES_PER_UNIT;
        if (process.unweighedBytes < Math.max(WEIGH_AFTER_BYTES, process.heldBytes / 4)
                || machines.process(process.id) == null) {
            return;
        }
        long before = process.heldBytes;
        long bytes = ofCommandLine(process)
                + (process.state == null ? 0 : process.state.value().weight());
        meter.charge(bytes * NANOS_PER_BYTE);
        process.heldBytes = bytes > UNCOUNTED_BYTES ? bytes : 0;
        process.unweighedBytes = 0;
        if (process.heldBytes > before
                && machines.allProcesses().mapToLong(each -> each.heldBytes).sum() > MAX_TOTAL_BYTES) {
            throw new Work.Exceeded("a lab's processes hold at most " + (MAX_TOTAL_BYTES >> 20) + " MiB");
        }
    }

    /** The size of its arguments and environment. */
    static long ofCommandLine(ProcessState process) {
        long bytes = 0;
        for (String word : process.command) {
            bytes += word.length();
        }
        for (Map.Entry<String, String> variable : process.environment.entrySet()) {
            bytes += variable.getKey().length() + variable.getValue().length();
        }
        return bytes;
    }

    static long nanosToRead(List<String> words) {
        return words.stream().mapToLong(word -> 200 + 10L * word.length()).sum();
    }
}
