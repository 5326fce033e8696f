package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Ordering;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Substrings;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Sorts as in the C locale. */
final class Sort extends Utility {
    private static final String KEY_FLAGS = "bfghnrV";
    private static final CharMatcher BLANK = CharMatcher.anyOf(" \t");

    /** Fields and characters count from 1; an end of 0 means "to the end". */
    private record Position(int field, int character, String flags) {
        static Position parse(String text) {
            String numbers = CharMatcher.anyOf(KEY_FLAGS).trimTrailingFrom(text);
            List<Long> parts = Splitter.on('.')
                    .splitToStream(numbers)
                    .map(part -> Numbers.integer(part).orElse(-1))
                    .toList();
            if (parts.size() > 2 || parts.get(0) < 1 || parts.stream().anyMatch(part -> part < 0 || part > 1_000_000)) {
                throw new Options.UsageException("invalid field specification '" + text + "'");
            }
            return new Position(
                    parts.get(0).intValue(),
                    parts.size() > 1 ? parts.get(1).intValue() : 0,
                    text.substring(numbers.length()));
        }
    }

    Sort() {
        super(
                "sort",
                "Sort lines",
                "b|ignore-leading-blanks c|check f|ignore-case g|general-numeric-sort h|human-numeric-sort k|key= n|numeric-sort o|output="
                        + " r|reverse s|stable t|field-separator= u|unique V|version-sort z|zero-terminated");
    }

    @Override
    public List<Class<?>> states() {
        return List.of(MergeSort.class);
    }

    @Override
    protected int troubleExitCode() {
        return 2;
    }

    @Override
    protected Step run(Context context, Options options) {
        String global = options.given().stream()
                .map(Options.Given::name)
                .filter(KEY_FLAGS::contains)
                .collect(Collectors.joining());
        String separator = options.value("t").orElse("");
        List<Comparator<String>> keys = new ArrayList<>();
        options.values("k").forEach(key -> keys.add(byKey(key, global, separator, context)));
        if (keys.isEmpty()) {
            keys.add(order(global, context));
        }
        if (!options.has("s") && !options.has("u")) {
            keys.add(order(options.has("r") ? "r" : "", context));
        }
        if (options.has("c")) {
            return check(Ordering.compound(keys), options, context);
        }
        MergeSort sort = context.state(MergeSort.class).orElseGet(() -> MergeSort.of(readAll(context, options)));
        context.noteSetUp();
        if (!sort.advance(Ordering.compound(keys), options.has("u"), context)) {
            return Step.proceed(sort);
        }
        String out = asLines(sort.result(context), options);
        options.value("o")
                .ifPresentOrElse(
                        file -> context.files().write(file, Text.encode(out, context)),
                        () -> context.stdout().print(out));
        return Step.exit(0);
    }

    private static Step check(Comparator<String> order, Options options, Context context) {
        List<String> lines = readLines(context, options.operands(0, 1));
        for (int index = 1; index < lines.size(); index++) {
            if (order.compare(lines.get(index - 1), lines.get(index)) >= (options.has("u") ? 0 : 1)) {
                String place = orStdin(options.operands()).get(0) + ":" + (index + 1);
                context.stderr()
                        .println(
                                context.isApplet()
                                        ? "Check line " + index
                                        : "sort: " + place + ": disorder: " + lines.get(index));
                return Step.exit(1);
            }
        }
        return Step.exit(0);
    }

    /** With -z, zeros and newlines change places, so a second call undoes the first. */
    private static String asLines(String text, Options options) {
        if (!options.has("z")) {
            return text;
        }
        char[] characters = text.toCharArray();
        for (int index = 0; index < characters.length; index++) {
            characters[index] = characters[index] == '\0' ? '\n' : characters[index] == '\n' ? '\0' : characters[index];
        }
        return new String(characters);
    }

    private static String readAll(Context context, Options options) {
        return orStdin(options.operands()).stream()
                .map(operand -> asLines(readText(context, operand), options))
                .map(text -> text.isEmpty() || text.endsWith("\n") ? text : text + "\n")
                .collect(Collectors.joining());
    }

    private static Comparator<String> byKey(String key, String global, String separator, Work work) {
        work.charge(2000);
        List<Position> ends = Splitter.on(',')
                .limit(2)
                .splitToStream(key)
                .map(Position::parse)
                .toList();
        String own = ends.stream().map(Position::flags).collect(Collectors.joining());
        return Comparator.comparing(
                line -> {
                    work.charge(50 + 15L * line.length());
                    return extract(line, ends, separator);
                },
                order(own.isEmpty() ? global : own, work));
    }

    private static String extract(String line, List<Position> ends, String separator) {
        int start = Math.min(
                line.length(),
                fieldStart(line, ends.get(0).field(), separator)
                        + Math.max(0, ends.get(0).character() - 1));
        int end = line.length();
        if (ends.size() > 1) {
            int lastStart = fieldStart(line, ends.get(1).field(), separator);
            end = ends.get(1).character() > 0
                    ? Math.min(end, lastStart + ends.get(1).character())
                    : fieldEnd(line, lastStart, separator);
        }
        return line.substring(start, Math.max(start, end));
    }

    private static int fieldStart(String line, int field, String separator) {
        int index = 0;
        for (int passed = 1; passed < field && index < line.length(); passed++) {
            index = Math.min(line.length(), fieldEnd(line, index, separator) + separator.length());
        }
        return index;
    }

    /** Without a separator, a field is its leading blanks and then what is not blank. */
    private static int fieldEnd(String line, int start, String separator) {
        int text = separator.isEmpty() ? BLANK.negate().indexIn(line, start) : start;
        int end = !separator.isEmpty()
                ? Substrings.indexOf(line, separator, start)
                : text < 0 ? -1 : BLANK.indexIn(line, text);
        return end < 0 ? line.length() : end;
    }

    private static Comparator<String> order(String flags, Work work) {
        ToDoubleFunction<String> number = text -> {
            work.charge(30 + Numbers.nanosToRead(text));
            return Numbers.leading(text) + 0.0;
        };
        Comparator<String> order;
        if (flags.contains("n") || flags.contains("g")) {
            order = Comparator.comparingDouble(number);
        } else if (flags.contains("h")) {
            order = Comparator.<String>comparingInt(text -> {
                        work.charge(Numbers.nanosToRead(text));
                        return magnitude(text);
                    })
                    .thenComparingDouble(number);
        } else {
            boolean strips = flags.contains("b");
            boolean pads = flags.contains("V");
            boolean folds = flags.contains("f");
            order = Comparator.comparing(text -> {
                work.charge(15 + text.length() * (pads ? 60L : folds ? 20 : strips ? 4 : 1) / 2);
                String bare = strips ? text.stripLeading() : text;
                return pads ? withPaddedNumbers(bare) : folds ? Texts.upperCase(bare) : bare;
            });
        }
        return flags.contains("r") ? order.reversed() : order;
    }

    private static int magnitude(String text) {
        String bare = text.stripLeading();
        int length = Numbers.decimalLength(bare, 0);
        return length == 0 || length == bare.length()
                ? -1
                : "KMGTP".indexOf(bare.charAt(length) == 'k' ? 'K' : bare.charAt(length));
    }

    private static String withPaddedNumbers(String text) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < text.length(); ) {
            int end = index;
            while (end < text.length() && Names.isDigit(text.charAt(end))) {
                end++;
            }
            out.append(
                    end == index
                            ? text.substring(index, index + 1)
                            : Strings.padStart(text.substring(index, end), 20, '0'));
            index = Math.max(end, index + 1);
        }
        return out.toString();
    }
}
