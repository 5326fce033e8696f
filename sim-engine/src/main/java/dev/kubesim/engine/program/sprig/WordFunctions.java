package dev.kubesim.engine.program.sprig;

import static dev.kubesim.engine.program.sprig.StringFunctions.SPACE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.text.RawText;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Sprig's functions that know of words: their case, wrapping and abbreviating. */
final class WordFunctions {
    private static final int NANOS_PER_CHARACTER = 30;

    private WordFunctions() {}

    static void addTo(FunctionTable table) {
        add(table, "upper", text -> eachCharacter(text, (before, c) -> Character.toUpperCase(c)));
        add(table, "lower", text -> eachCharacter(text, (before, c) -> Character.toLowerCase(c)));
        add(
                table,
                "title",
                text -> eachCharacter(text, (before, c) -> partsWords(before) ? Character.toTitleCase(c) : c));
        add(
                table,
                "untitle",
                text -> eachCharacter(text, (before, c) -> isSpace(before) ? Character.toLowerCase(c) : c));
        add(
                table,
                "swapcase",
                text -> eachCharacter(
                        text,
                        (before, c) -> Character.isLowerCase(c) ? Character.toUpperCase(c) : Character.toLowerCase(c)));
        add(
                table,
                "initials",
                text -> Splitter.on(SPACE)
                        .omitEmptyStrings()
                        .splitToStream(text)
                        .map(word -> Texts.slice(word, 0, 1))
                        .collect(Collectors.joining()));
        add(table, "camelcase", WordCases::pascal);
        add(table, "snakecase", text -> WordCases.joined(text, '_'));
        add(table, "kebabcase", text -> WordCases.joined(text, '-'));
        table.add("abbrev", "int string", 10, call -> abbreviate(call.string(1), 0, call.integer(0)));
        table.add(
                "abbrevboth",
                "int int string",
                10,
                call -> call.integer(0) > 0 && call.integer(1) < 7
                        ? call.string(2)
                        : abbreviate(call.string(2), call.integer(0), call.integer(1)));
        table.add("wrap", "int string", 10, call -> wrap(call.string(1), call.integer(0), "\n", false, call.budget()));
        table.add(
                "wrapWith",
                "int string string",
                10,
                call -> wrap(call.string(2), call.integer(0), call.string(1), true, call.budget()));
    }

    private static void add(FunctionTable table, String name, UnaryOperator<String> change) {
        table.add(name, "string", NANOS_PER_CHARACTER, call -> change.apply(call.string(0)));
    }

    /** @param change takes the character before, which at first is a space, and the one to change */
    private static String eachCharacter(String text, java.util.function.IntBinaryOperator change) {
        StringBuilder out = new StringBuilder();
        int before = ' ';
        for (int c : text.codePoints().toArray()) {
            out.appendCodePoint(change.applyAsInt(before, c));
            before = c;
        }
        return out.toString();
    }

    private static boolean partsWords(int c) {
        return c < 0x80 ? c != '_' && !Character.isLetterOrDigit(c) : isSpace(c);
    }

    static boolean isSpace(int c) {
        return Character.isBmpCodePoint(c) && SPACE.matches((char) c);
    }

    /** At most so many bytes that show the one at the offset, with "..." for what is left out on either side. */
    private static String abbreviate(String text, long offset, long room) {
        int size = RawText.size(text);
        if (room < 4 || size <= room) {
            return text;
        }
        int kept = (int) room - 3;
        long start = Math.min(offset, size - kept);
        if (start <= 4) {
            return RawText.slice(text, 0, kept) + "...";
        }
        String rest = RawText.slice(text, (int) start, size);
        return "..." + (start + kept < size ? abbreviate(rest, 0, kept) : rest);
    }

    private static String wrap(String text, long wanted, String separator, boolean cutsWords, TemplateBudget budget) {
        int length = Ints.saturatedCast(Math.max(1, wanted));
        String bytes = new String(RawText.encode(text), ISO_8859_1);
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (bytes.length() - start > length) {
            if (bytes.charAt(start) == ' ') {
                start++;
                continue;
            }
            budget.allocate(40L + length);
            int space = bytes.substring(start, start + length + 1).lastIndexOf(' ');
            int end = space >= 0 ? start + space : cutsWords ? start + length : bytes.indexOf(' ', start + length);
            if (end < 0) {
                break;
            }
            lines.add(bytes.substring(start, end));
            start = space < 0 && cutsWords ? end : end + 1;
        }
        lines.add(bytes.substring(start));
        lines.replaceAll(line -> RawText.decode(line.getBytes(ISO_8859_1)));
        return StringFunctions.join(separator.isEmpty() ? "\n" : separator, lines, budget);
    }
}
