package dev.kubesim.engine.model;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes block-style YAML with kubectl's choice of key order, quotes and line breaks. */
final class YamlWriter {
    static final int KUBECTL_WIDTH = 80;

    private static final int LONGEST_SIMPLE_KEY = 128;
    private static final Pattern NOT_PLAIN_START =
            Pattern.compile("(?:[ #,\\[\\]{}&*!|>'\"%@`]|[-?](?: |$)|---|\\.\\.\\.)");
    private static final CharMatcher ZERO = CharMatcher.is('0');
    private static final Comparator<String> BY_VALUE =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
    private static final String ESCAPED = "\0\007\b\t\n\013\f\r\033\"\\\u0085\u2028\u2029";
    private static final String ESCAPES = "0abtnvfre\"\\NLP";

    private final StringBuilder out = new StringBuilder();
    private final int width;
    private final Work work;
    private final boolean indentsLists;
    private final Set<JsonNumber> floats;
    private int column;

    private YamlWriter(int width, boolean indentsLists, Set<JsonNumber> floats, Work work) {
        this.work = work;
        this.indentsLists = indentsLists;
        this.floats = floats;
        this.width = width;
    }

    static String write(Json value, int width, Work work) {
        return new YamlWriter(width, false, ImmutableSet.of(), work).document(value);
    }

    static String writeIndented(Json value, Set<JsonNumber> floats, Work work) {
        return new YamlWriter(Integer.MAX_VALUE, true, floats, work).document(value);
    }

    private String document(Json value) {
        node(value, isBlock(value) ? 0 : 2);
        startLine(0);
        return out.toString();
    }

    private static boolean isBlock(Json value) {
        return !value.asObject().isEmpty() || !value.asArray().isEmpty();
    }

    /** Writes from the current column; further lines start at the indent. */
    private void node(Json value, int indent) {
        work.charge(value instanceof JsonNumber number && !number.isIntegral() ? 2000 : 100);
        if (!isBlock(value)) {
            scalar(value, indent);
        } else if (value instanceof JsonArray array) {
            for (int index = 0; index < array.size(); index++) {
                if (index > 0) {
                    startLine(indent);
                }
                append("- ");
                node(array.get(index), indent + 2);
            }
        } else {
            List<String> keys = new ArrayList<>(value.asObject().keys());
            insertionSort(keys);
            for (int index = 0; index < keys.size(); index++) {
                if (index > 0) {
                    startLine(indent);
                }
                field(keys.get(index), value.asObject().get(keys.get(index)), indent);
            }
        }
    }

    private void field(String key, Json value, int indent) {
        if (key.length() > LONGEST_SIMPLE_KEY || key.contains("\n")) {
            append("? ");
            string(key, indent + 2, width);
            startLine(indent);
            append(": ");
            node(value, indent + 2);
            return;
        }
        string(key, indent, Integer.MAX_VALUE);
        append(isBlock(value) ? ":" : ": ");
        int inner = isBlock(value) && value instanceof JsonArray && !indentsLists ? indent : indent + 2;
        if (isBlock(value)) {
            startLine(inner);
        }
        node(value, inner);
    }

    private void scalar(Json value, int indent) {
        if (value instanceof JsonString string && string.value().equals("<<")) {
            // Only as a key would it merge.
            append("<<");
        } else if (value instanceof JsonString string) {
            string(string.value(), indent, width);
        } else if (value instanceof JsonNumber number
                && (!number.isIntegral() || floats.contains(number))
                && !isUnsignedLong(number.doubleValue())) {
            append(GoValues.formatFloat(number.doubleValue(), 6));
        } else {
            append(value.toString());
        }
    }

    private static boolean isUnsignedLong(double value) {
        return value >= 0x1p63 && value < 0x1p64;
    }

    private void string(String text, int indent, int foldAfter) {
        work.charge(100 + 15L * text.length() + YamlScalars.nanosToResolve(text));
        boolean printable = text.codePoints().allMatch(YamlWriter::isPrintable);
        if (text.contains("\n") && printable && !text.endsWith(" ") && !text.contains(" \n")) {
            literal(text, indent);
        } else if (!printable || text.contains("\n") || YamlScalars.looksTyped(text)) {
            doubleQuoted(text, indent, foldAfter);
        } else if (NOT_PLAIN_START.matcher(text).lookingAt()
                || text.contains(": ")
                || text.contains(" #")
                || text.endsWith(":")
                || text.endsWith(" ")) {
            append("'");
            folded(text.replace("'", "''"), indent, foldAfter);
            append("'");
        } else {
            folded(text, indent, foldAfter);
        }
    }

    private void folded(String text, int indent, int foldAfter) {
        for (int index = 0; index < text.length(); index++) {
            if (mayFoldAt(text, index, foldAfter) && text.charAt(index + 1) != ' ') {
                startLine(indent);
            } else {
                out.append(text.charAt(index));
                column++;
            }
        }
    }

    private boolean mayFoldAt(String text, int index, int foldAfter) {
        return column > foldAfter
                && text.charAt(index) == ' '
                && index > 0
                && index < text.length() - 1
                && text.charAt(index - 1) != ' ';
    }

    private void doubleQuoted(String text, int indent, int foldAfter) {
        append("\"");
        for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
            int c = text.codePointAt(index);
            work.charge(30);
            if (mayFoldAt(text, index, foldAfter)) {
                startLine(indent);
                append(text.charAt(index + 1) == ' ' ? "\\" : "");
            } else if (ESCAPED.indexOf(c) >= 0) {
                append("\\" + ESCAPES.charAt(ESCAPED.indexOf(c)));
            } else if (isPrintable(c)) {
                append(Character.toString(c));
            } else {
                work.charge(1000);
                append(String.format(Locale.ROOT, c <= 0xff ? "\\x%02X" : c <= 0xffff ? "\\u%04X" : "\\U%08X", c));
            }
        }
        append("\"");
    }

    private void literal(String text, int indent) {
        append(text.startsWith(" ") || text.startsWith("\n") ? "|2" : "|");
        append(!text.endsWith("\n") ? "-" : text.equals("\n") || text.endsWith("\n\n") ? "+" : "");
        String body = text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
        for (String line : Splitter.on('\n').split(body)) {
            startLine(line.isEmpty() ? 0 : indent);
            append(line);
        }
    }

    private static boolean isPrintable(int c) {
        return c == '\n'
                || (c >= 0x20 && c <= 0x7e)
                || (c >= 0xa0 && c <= 0xd7ff && c != 0x2028 && c != 0x2029)
                || (c >= 0xe000 && c <= 0xfffd && c != 0xfeff);
    }

    private void startLine(int indent) {
        work.charge(30L + indent);
        out.append('\n').append(" ".repeat(indent));
        column = indent;
    }

    private void append(String text) {
        out.append(text);
        column += text.length();
    }

    /** The order is not quite transitive, which the library's sort would answer with an exception. */
    private void insertionSort(List<String> keys) {
        for (int sorted = 1; sorted < keys.size(); sorted++) {
            String key = keys.get(sorted);
            int low = 0;
            for (int high = sorted; low < high; ) {
                int middle = (low + high) >>> 1;
                work.charge(80 + 2L * (key.length() + keys.get(middle).length()));
                if (precedes(key, keys.get(middle))) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            work.charge(5L * (sorted - low));
            Collections.rotate(keys.subList(low, sorted + 1), 1);
        }
    }

    /** Numbers compare by value and anything else comes before a letter: a-b, a2, a10, aB, ab. */
    private static boolean precedes(String left, String right) {
        int at = Strings.commonPrefix(left, right).length();
        if (at == left.length() || at == right.length()) {
            return left.length() < right.length();
        }
        boolean leftIsLetter = Character.isLetter(left.charAt(at));
        boolean rightIsLetter = Character.isLetter(right.charAt(at));
        if (leftIsLetter || rightIsLetter) {
            return (leftIsLetter && rightIsLetter) ? left.charAt(at) < right.charAt(at) : rightIsLetter;
        }
        int start = at;
        while (start > 0 && Character.isDigit(left.charAt(start - 1))) {
            start--;
        }
        String leftDigits = digitsFrom(left, start);
        String rightDigits = digitsFrom(right, start);
        int byValue = BY_VALUE.compare(ZERO.trimLeadingFrom(leftDigits), ZERO.trimLeadingFrom(rightDigits));
        int order = byValue != 0 ? byValue : leftDigits.length() - rightDigits.length();
        return order != 0 ? order < 0 : left.charAt(at) < right.charAt(at);
    }

    private static String digitsFrom(String text, int start) {
        int end = CharMatcher.inRange('0', '9').negate().indexIn(text, start);
        return text.substring(start, end < 0 ? text.length() : end);
    }
}
