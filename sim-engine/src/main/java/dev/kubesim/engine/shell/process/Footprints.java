package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Share;
import dev.kubesim.engine.kernel.Weight;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * Keeps the memory of all a lab's processes within its share. Growing takes work, so a process is weighed again only
 * once it has done enough to have grown by a fair part, or when the work of all of them might have filled the share.
 */
final class Footprints {
    private static final long WEIGH_AFTER_BYTES = 256 << 10;
    private static final int BYTES_PER_PROCESS = 1536;
    private static final int NANOS_PER_BYTE = 2;

    /** The learner can always type a command of this size, to delete what has filled the share. */
    private static final long SPARED_BYTES = 256 << 10;

    private final Kernel kernel;
    private final Userlands userlands;
    private ToLongFunction<ProcessId> heldElsewhere = process -> 0;

    /** The sums of every process's own. */
    private long heldBytes;

    private long unweighedBytes;

    Footprints(Kernel kernel, Userlands userlands) {
        this.kernel = kernel;
        this.userlands = userlands;
        userlands.allProcesses().forEach(process -> {
            heldBytes += process.heldBytes;
            unweighedBytes += process.unweighedBytes;
        });
    }

    void alsoCount(ToLongFunction<ProcessId> bytes) {
        heldElsewhere = bytes;
    }

    /** Refuses a container's new process once the share is nearly full, which leaves the others room to grow. */
    void requireRoom(ProcessState process) {
        if (!userlands.isTerminal(process.id.userland()) && heldBytes + estimate(process) > share() / 8 * 7) {
            throw new LaunchException(
                    LaunchException.Reason.UNAVAILABLE, "cannot allocate memory (kubesim: " + limit() + ")");
        }
    }

    /** A shell makes variables of its environment, so even one that does no work may grow by twice that. */
    void add(ProcessState process, long stateBytes) {
        long bytes = estimate(process);
        set(process, bytes, stateBytes + 2 * bytes);
    }

    /** It has ended, or is about to. */
    void remove(ProcessState process) {
        set(process, 0, 0);
    }

    void mayHaveGrown(ProcessState process, long bytes) {
        set(process, process.heldBytes, process.unweighedBytes + bytes);
    }

    /** Call it after each step. */
    void review(ProcessState process) {
        if (process.unweighedBytes >= Math.max(WEIGH_AFTER_BYTES, process.heldBytes / 4)) {
            weigh(process);
        }
        if (heldBytes + unweighedBytes > share() && unweighedBytes > share() / 8) {
            userlands.allProcesses().filter(each -> each.unweighedBytes > 0).forEach(this::weigh);
        }
    }

    /** The process to kill next, if they hold more than their share. */
    Optional<ProcessState> victim() {
        return heldBytes > share()
                ? userlands
                        .allProcesses()
                        .filter(process -> process.heldBytes > 0)
                        .max(Comparator.comparing(this::isToBlame).thenComparingLong(process -> process.heldBytes))
                : Optional.empty();
    }

    private boolean isToBlame(ProcessState process) {
        return process.heldBytes > SPARED_BYTES || !userlands.isInteractive(process.id.userland());
    }

    String limit() {
        return "a lab's processes hold at most " + (share() >> 20) + " MiB";
    }

    static long nanosToRead(List<String> words) {
        return words.stream().mapToLong(word -> 200 + 10L * word.length()).sum();
    }

    /** Without its program's state. */
    static long estimate(ProcessState process) {
        long bytes = BYTES_PER_PROCESS;
        for (String word : process.command) {
            bytes += Weight.ofText(word);
        }
        for (Map.Entry<String, String> variable : process.environment.entrySet()) {
            bytes += variable.getKey().length() + Weight.ofText(variable.getValue());
        }
        return bytes;
    }

    private long share() {
        return kernel.share(Share.PROCESSES);
    }

    private void weigh(ProcessState process) {
        long bytes = BYTES_PER_PROCESS + Weight.of(process) + heldElsewhere.applyAsLong(process.id);
        kernel.meter().note(bytes * NANOS_PER_BYTE);
        set(process, bytes, 0);
    }

    private void set(ProcessState process, long held, long unweighed) {
        heldBytes += held - process.heldBytes;
        unweighedBytes += unweighed - process.unweighedBytes;
        process.heldBytes = held;
        process.unweighedBytes = unweighed;
    }
}
