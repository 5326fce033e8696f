package dev.kubesim.engine.shell.process;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Range;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What the kernel makes of a text that is written to a sysctl. */
public final class SettingValues {
    private static final String LOCAL_PORTS = "net.ipv4.ip_local_port_range";
    private static final String RESERVED_PORTS = "net.ipv4.ip_local_reserved_ports";
    private static final int MAX_LENGTH = 256;
    private static final Range<Long> PORTS = Range.closed(0L, 65_535L);
    private static final Range<Long> INTEGERS = Range.closed((long) Integer.MIN_VALUE, (long) Integer.MAX_VALUE);
    private static final ImmutableMap<String, Range<Long>> RANGES = ImmutableMap.of(
            "kernel.shm_rmid_forced",
            Range.closed(0L, 1L),
            LOCAL_PORTS,
            Range.closed(1L, 65_535L),
            KernelSettings.UNPRIVILEGED_PORTS,
            PORTS,
            KernelSettings.PING_GROUPS,
            Range.closed(0L, 4_294_967_294L),
            "net.ipv4.tcp_keepalive_probes",
            Range.closed(0L, 255L),
            "net.ipv4.tcp_rmem",
            Range.closed(1L, (long) Integer.MAX_VALUE),
            "net.ipv4.tcp_syncookies",
            Range.closed(0L, 255L),
            "net.ipv4.tcp_wmem",
            Range.closed(1L, (long) Integer.MAX_VALUE));

    private SettingValues() {}

    /** Whether a new Pod's namespaces take it. */
    public static boolean isValid(String name, String text) {
        return after(name, text, KernelSettings::usual).isPresent();
    }

    /**
     * Numbers past the setting's own are passed over, and those that are missing stay as they were. Empty if it is refused.
     *
     * @param present gives a setting's value now
     */
    static Optional<String> after(String name, String text, UnaryOperator<String> present) {
        if (text.length() > MAX_LENGTH) {
            return Optional.empty();
        } else if (name.equals(RESERVED_PORTS)) {
            return Optional.of(text.strip()).filter(SettingValues::isListOfPorts);
        }
        List<String> values = new ArrayList<>(words(present.apply(name)));
        List<String> given = words(text);
        for (int index = 0; index < Math.min(values.size(), given.size()); index++) {
            if (!isWithinRange(name, given.get(index))) {
                return Optional.empty();
            }
            values.set(index, given.get(index));
        }
        return !given.isEmpty() && fits(name, values, present)
                ? Optional.of(String.join("\t", values))
                : Optional.empty();
    }

    private static boolean isWithinRange(String name, String word) {
        if (!name.startsWith("net.") && !RANGES.containsKey(name)) {
            return word.matches("-?\\d{1,20}");
        }
        Long number = Longs.tryParse(word);
        return number != null && RANGES.getOrDefault(name, INTEGERS).contains(number);
    }

    /** A range must rise, and the local ports must all be unprivileged. */
    private static boolean fits(String name, List<String> values, UnaryOperator<String> present) {
        return switch (name) {
            case LOCAL_PORTS ->
                number(values, 0) <= number(values, 1)
                        && number(values, 0) >= number(words(present.apply(KernelSettings.UNPRIVILEGED_PORTS)), 0);
            case KernelSettings.UNPRIVILEGED_PORTS -> number(values, 0) <= number(words(present.apply(LOCAL_PORTS)), 0);
            default -> true;
        };
    }

    private static boolean isListOfPorts(String text) {
        return Splitter.on(',').omitEmptyStrings().splitToStream(text).allMatch(range -> {
            List<String> ends = Splitter.on('-').splitToList(range);
            return range.matches("\\d{1,5}(-\\d{1,5})?")
                    && number(ends, 0) <= number(ends, ends.size() - 1)
                    && PORTS.contains(number(ends, ends.size() - 1));
        });
    }

    private static long number(List<String> words, int index) {
        return words.stream().skip(index).findFirst().map(Longs::tryParse).orElse(0L);
    }

    private static List<String> words(String text) {
        return Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(text);
    }
}
