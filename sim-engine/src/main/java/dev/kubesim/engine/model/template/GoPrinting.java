package dev.kubesim.engine.model.template;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.OptionalInt;

/** Go's {@code print}, {@code println} and {@code printf}. */
public final class GoPrinting {
    /** Go refuses a larger width or precision. */
    private static final int LARGEST_NUMBER = 1_000_000;

    private final String format;
    private final List<Object> values;
    private final TemplateBudget budget;
    private final StringBuilder out = new StringBuilder();
    private int at;
    private int next;
    private boolean isReordered;
    private boolean hasBadIndex;

    private GoPrinting(String format, List<Object> values, TemplateBudget budget) {
        this.format = format;
        this.values = values;
        this.budget = budget;
    }

    /** {@code %v}. */
    public static String text(Object value, TemplateBudget budget) {
        if (value instanceof String text) {
            return text;
        }
        StringBuilder out = new StringBuilder();
        GoVerb.PLAIN.write(value, out, budget);
        return out.toString();
    }

    /** A space goes between two operands when neither is a string. */
    static String print(List<Object> values, TemplateBudget budget) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < values.size(); index++) {
            if (index > 0 && !(values.get(index) instanceof String) && !(values.get(index - 1) instanceof String)) {
                out.append(' ');
            }
            GoVerb.PLAIN.write(values.get(index), out, budget);
        }
        return out.toString();
    }

    static String println(List<Object> values, TemplateBudget budget) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < values.size(); index++) {
            GoVerb.PLAIN.write(values.get(index), out.append(index > 0 ? " " : ""), budget);
        }
        return out.append('\n').toString();
    }

    public static String printf(String format, List<Object> values, TemplateBudget budget) {
        return new GoPrinting(format, values, budget).run();
    }

    private String run() {
        while (at < format.length()) {
            char c = format.charAt(at++);
            if (c == '%') {
                directive();
            } else {
                out.append(c);
            }
        }
        if (!isReordered && next < values.size()) {
            for (String opening = "%!(EXTRA "; next < values.size(); opening = ", ") {
                GoVerb.PLAIN.writeWithType(values.get(next++), out.append(opening), budget);
            }
            out.append(')');
        }
        return out.toString();
    }

    private void directive() {
        budget.charge(100);
        budget.allocate(16);
        hasBadIndex = false;
        int start = at;
        while (at < format.length() && "+-# 0".indexOf(format.charAt(at)) >= 0) {
            at++;
        }
        String flags = CharMatcher.anyOf(format.substring(start, at)).retainFrom("+-# 0");
        int width = number("%!(BADWIDTH)").orElse(0);
        int precision = skip('.') ? number("%!(BADPREC)").orElse(0) : -1;
        argumentIndex();
        if (at == format.length()) {
            out.append("%!(NOVERB)");
            return;
        }
        int verb = format.codePointAt(at);
        at += Character.charCount(verb);
        if (verb == '%') {
            out.append('%');
        } else if (hasBadIndex || next >= values.size()) {
            out.append("%!").appendCodePoint(verb).append(hasBadIndex ? "(BADINDEX)" : "(MISSING)");
        } else {
            new GoVerb(verb, width < 0 ? flags + "-" : flags, Math.abs(width), precision)
                    .write(values.get(next++), out, budget);
        }
    }

    /** Digits, or a star that stands for the next value. */
    private OptionalInt number(String complaint) {
        argumentIndex();
        if (!skip('*')) {
            return digits();
        } else if (next < values.size()
                && values.get(next++) instanceof GoInteger integer
                && integer.value() >= -LARGEST_NUMBER
                && integer.value() <= LARGEST_NUMBER) {
            return OptionalInt.of((int) integer.value());
        }
        out.append(complaint);
        return OptionalInt.empty();
    }

    private OptionalInt digits() {
        int start = at;
        int number = 0;
        for (; at < format.length() && format.charAt(at) >= '0' && format.charAt(at) <= '9'; at++) {
            if (number > LARGEST_NUMBER) {
                at = format.length();
                return OptionalInt.empty();
            }
            number = 10 * number + format.charAt(at) - '0';
        }
        return at == start ? OptionalInt.empty() : OptionalInt.of(number);
    }

    private void argumentIndex() {
        if (skip('[')) {
            isReordered = true;
            int index = digits().orElse(0);
            hasBadIndex |= !skip(']') || index < 1 || index > values.size();
            next = hasBadIndex ? next : index - 1;
        }
    }

    private boolean skip(char expected) {
        boolean isThere = at < format.length() && format.charAt(at) == expected;
        at += isThere ? 1 : 0;
        return isThere;
    }
}
