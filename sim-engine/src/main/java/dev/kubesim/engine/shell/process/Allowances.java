package dev.kubesim.engine.shell.process;

import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.files.Credentials;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.text.BadInputException;
import java.util.Arrays;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A process's niceness and resource limits, which its children inherit. They are kept and guarded, and hold nothing back.
 *
 * @param changed by the name of the {@link Limit}
 */
public record Allowances(int niceness, SortedMap<String, Bounds> changed) {
    public static final long UNLIMITED = Long.MAX_VALUE;

    static final Allowances USUAL = new Allowances(0, ImmutableSortedMap.of());

    public record Bounds(long soft, long hard) {}

    public Bounds of(Limit limit) {
        return changed.getOrDefault(limit.name(), new Bounds(limit.usualSoft, limit.usualHard));
    }

    /** @throws BadInputException as setrlimit(2) fails */
    public Allowances with(Limit limit, Bounds wanted, Credentials asker) {
        if (wanted.soft() > wanted.hard()) {
            throw new BadInputException(FileException.Reason.INVALID.text());
        } else if (wanted.hard() > of(limit).hard() && !asker.has(Capability.SYS_RESOURCE)) {
            throw new BadInputException(FileException.Reason.NOT_PERMITTED.text());
        }
        SortedMap<String, Bounds> all = new TreeMap<>(changed);
        all.put(limit.name(), wanted);
        return new Allowances(niceness, all);
    }

    /** @throws BadInputException as setpriority(2) fails */
    Allowances withNiceness(long wanted, Credentials asker) {
        if (wanted < niceness && !asker.has(Capability.SYS_NICE)) {
            throw new BadInputException(FileException.Reason.PERMISSION_DENIED.text());
        }
        return new Allowances((int) Math.max(-20, Math.min(19, wanted)), changed);
    }

    /** As {@code /proc/PID/limits}. */
    String describe() {
        String row = "%-25s %-20s %-20s %-10s\n";
        return String.format(Locale.ROOT, row, "Limit", "Soft Limit", "Hard Limit", "Units")
                + Arrays.stream(Limit.values())
                        .map(limit -> String.format(
                                Locale.ROOT,
                                row,
                                "Max " + limit.label,
                                spelled(of(limit).soft(), 1),
                                spelled(of(limit).hard(), 1),
                                limit.unit))
                        .collect(Collectors.joining());
    }

    public static String spelled(long amount, long unit) {
        return amount == UNLIMITED ? "unlimited" : Long.toString(amount / unit);
    }
}
