package dev.kubesim.engine.shell.text;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A command line, parsed as GNU's {@code getopt_long} does. An option that is not in the specification is refused.
 *
 * <p>A specification lists options between spaces: {@code n|lines=} takes a value, {@code i|in-place=?} may have one
 * attached, {@code r|R|recursive} is a flag with three spellings. An option is asked for by its first spelling. A
 * leading {@code +} makes the first operand end the options.
 */
public final class Options {
    private static final int MAX_OPTIONS = 500;

    /** The command line is wrong. */
    public static class UsageException extends BadInputException {
        public UsageException(String message) {
            super(message);
        }
    }

    /** It is not in the specification. */
    public static final class UnknownOptionException extends UsageException {
        private final String spelling;

        private UnknownOptionException(String spelling, String message) {
            super(message);
            this.spelling = spelling;
        }

        /** With its dashes. */
        public String spelling() {
            return spelling;
        }
    }

    public record Given(String name, String value) {}

    private record Declared(List<String> spellings, boolean needsValue, boolean allowsValue) {}

    private final List<Declared> declared;
    private final RealTool tool;
    private final List<Given> given = new ArrayList<>();
    private final List<String> operands = new ArrayList<>();
    private final Map<String, List<String>> values = new LinkedHashMap<>();
    private final Map<String, Integer> counts = new LinkedHashMap<>();

    /** For what stands for no real program. Those that do are read by {@link RealTool#parse}. */
    public Options(String specification, List<String> arguments) {
        this(specification, arguments, RealTool.of("", false));
    }

    Options(String specification, List<String> arguments, RealTool tool) {
        this.tool = tool;
        declared = declarations(specification);
        Iterator<String> remaining = arguments.iterator();
        while (remaining.hasNext()) {
            String argument = remaining.next();
            if (argument.equals("--")) {
                remaining.forEachRemaining(operands::add);
            } else if (argument.startsWith("--")) {
                readLong(argument, remaining);
            } else if (argument.startsWith("-") && argument.length() > 1) {
                readShort(argument, remaining);
            } else {
                operands.add(argument);
                if (specification.startsWith("+")) {
                    remaining.forEachRemaining(operands::add);
                }
            }
        }
    }

    /** Each option in its first spelling, for a manual. */
    public static List<String> describe(String specification) {
        return describe(declarations(specification));
    }

    private static List<String> describe(List<Declared> options) {
        return options.stream()
                .map(option -> option.spellings().get(0))
                .map(name -> (name.length() == 1 ? "-" : "--") + name)
                .toList();
    }

    public List<String> operands() {
        return operands;
    }

    /** The operands, of which there must be at least this many. */
    public List<String> operands(int minimum) {
        if (operands.size() < minimum) {
            throw tool.misuse(
                    operands.isEmpty()
                            ? "missing operand"
                            : "missing operand after '" + operands.get(operands.size() - 1) + "'");
        }
        return operands;
    }

    public List<String> operands(int minimum, int maximum) {
        if (operands.size() > maximum) {
            throw tool.misuse("extra operand '" + operands.get(maximum) + "'");
        }
        return operands(minimum);
    }

    /** Refuses the command line with BusyBox's usage text. */
    public BadInputException usage() {
        return tool.misuse("invalid arguments");
    }

    /** The options in the order they were given. */
    public List<Given> given() {
        return given;
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public List<String> values(String name) {
        return Collections.unmodifiableList(values.getOrDefault(name, List.of()));
    }

    /** The last value given. */
    public Optional<String> value(String name) {
        return Optional.ofNullable(Iterables.getLast(values(name), null));
    }

    /** A value that must be a whole number and not negative. */
    public int count(String name, int absent) {
        return value(name)
                .map(text -> counts.computeIfAbsent(name, unused -> parseCount(text)))
                .orElse(absent);
    }

    private static int parseCount(String text) {
        Long number = Longs.tryParse(text);
        if (number == null || number < 0) {
            throw new UsageException("invalid number: '" + text + "'");
        }
        return (int) Math.min(number, Integer.MAX_VALUE);
    }

    private static List<Declared> declarations(String specification) {
        List<Declared> options = new ArrayList<>();
        for (String option : Splitter.on(' ').omitEmptyStrings().split(specification.replace("+", ""))) {
            String names = option.contains("=") ? option.substring(0, option.indexOf('=')) : option;
            options.add(new Declared(Splitter.on('|').splitToList(names), option.endsWith("="), option.contains("=")));
        }
        return options;
    }

    private void readLong(String argument, Iterator<String> remaining) {
        int equals = argument.indexOf('=');
        String name = argument.substring(2, equals < 0 ? argument.length() : equals);
        Declared option = find(name)
                .filter(found -> name.length() > 1)
                .orElseThrow(() -> new UnknownOptionException("--" + name, "unrecognized option '" + argument + "'"));
        if (equals >= 0 && !option.allowsValue()) {
            throw new UsageException("option '--" + name + "' doesn't allow an argument");
        }
        add(
                option,
                equals >= 0 ? argument.substring(equals + 1) : option.needsValue() ? nextValue(name, remaining) : "");
    }

    private void readShort(String argument, Iterator<String> remaining) {
        for (int index = 1; index < argument.length(); index++) {
            String name = argument.substring(index, index + 1);
            Declared option = find(name)
                    .orElseThrow(() -> new UnknownOptionException("-" + name, "invalid option -- '" + name + "'"));
            if (option.allowsValue()) {
                String attached = argument.substring(index + 1);
                add(option, attached.isEmpty() && option.needsValue() ? nextValue(name, remaining) : attached);
                return;
            }
            add(option, "");
        }
    }

    private static String nextValue(String name, Iterator<String> remaining) {
        if (!remaining.hasNext()) {
            throw new UsageException("option requires an argument -- '" + name + "'");
        }
        return remaining.next();
    }

    private void add(Declared option, String value) {
        if (given.size() == MAX_OPTIONS) {
            throw new UsageException("more than " + MAX_OPTIONS + " options");
        }
        given.add(new Given(option.spellings().get(0), value));
        values.computeIfAbsent(option.spellings().get(0), unused -> new ArrayList<>())
                .add(value);
    }

    private Optional<Declared> find(String spelling) {
        return declared.stream()
                .filter(option -> option.spellings().contains(spelling))
                .findFirst();
    }
}
