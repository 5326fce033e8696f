package dev.kubesim.engine.apiserver.selection;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** Parses text such as {@code app=web,tier in (a, b),!canary}. */
public final class LabelSelectors {
    public static final int MAX_LENGTH = 64 * 1024;

    private static final String END = "";
    private static final CharMatcher SYMBOL = CharMatcher.anyOf("=!(),<>");
    private static final CharMatcher SPACE = CharMatcher.anyOf(" \t\r\n");
    private static final Map<String, LabelSelector.Operator> OPERATORS = ImmutableMap.of(
            "in", LabelSelector.Operator.IN,
            "notin", LabelSelector.Operator.NOT_IN,
            "=", LabelSelector.Operator.EQUALS,
            "==", LabelSelector.Operator.DOUBLE_EQUALS,
            "!=", LabelSelector.Operator.NOT_EQUALS,
            ">", LabelSelector.Operator.GREATER_THAN,
            "<", LabelSelector.Operator.LESS_THAN);

    private final Deque<String> tokens = new ArrayDeque<>();

    private LabelSelectors(String text) {
        int position = SPACE.negate().indexIn(text);
        while (position >= 0) {
            int end;
            if (SYMBOL.matches(text.charAt(position))) {
                end = position + (text.startsWith("==", position) || text.startsWith("!=", position) ? 2 : 1);
            } else {
                end = SYMBOL.or(SPACE).indexIn(text, position);
                end = end < 0 ? text.length() : end;
            }
            tokens.add(text.substring(position, end));
            position = SPACE.negate().indexIn(text, end);
        }
    }

    /** @throws BadInputException if the text is no selector */
    public static LabelSelector parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new BadInputException("a label selector may have at most " + MAX_LENGTH + " characters");
        }
        return new LabelSelectors(text).selector();
    }

    private LabelSelector selector() {
        List<LabelSelector.Requirement> requirements = new ArrayList<>();
        while (!peek().equals(END)) {
            if (!startsRequirement()) {
                throw unexpected(peek(), "!, identifier, or 'end of string'");
            }
            try {
                requirements.add(requirement());
            } catch (BadInputException e) {
                throw new BadInputException("unable to parse requirement: " + e.getMessage(), e);
            }
            String separator = next();
            if (!separator.equals(",") && !separator.equals(END)) {
                throw unexpected(separator, "',' or 'end of string'");
            } else if (separator.equals(",") && !startsRequirement()) {
                throw unexpected(peek(), "identifier after ','");
            }
        }
        return LabelSelector.of(requirements);
    }

    private boolean startsRequirement() {
        return isIdentifier(peek()) || peek().equals("!");
    }

    private LabelSelector.Requirement requirement() {
        boolean negated = accept("!");
        String key = next();
        if (!isIdentifier(key)) {
            throw unexpected(key, "identifier");
        }
        check("<nil>", key, Format.QUALIFIED_NAME);
        if (negated || isAtEndOfRequirement()) {
            return new LabelSelector.Requirement(
                    key, negated ? LabelSelector.Operator.DOES_NOT_EXIST : LabelSelector.Operator.EXISTS, List.of());
        }
        String sign = next();
        LabelSelector.Operator operator = OPERATORS.get(sign);
        if (operator == null) {
            throw unexpected(sign, "in, notin, =, ==, !=, gt, lt");
        }
        List<String> values = isIdentifier(sign) ? valueList() : List.of(value());
        for (int index = 0; index < values.size(); index++) {
            if ((sign.equals("<") || sign.equals(">")) && Longs.tryParse(values.get(index)) == null) {
                throw invalid("values[0]", values.get(index), "for 'Gt', 'Lt' operators, the value must be an integer");
            }
            check("values[" + index + "][" + key + "]", values.get(index), Format.LABEL_VALUE);
        }
        return new LabelSelector.Requirement(key, operator, values);
    }

    private String value() {
        if (isAtEndOfRequirement()) {
            return "";
        } else if (!isIdentifier(peek())) {
            throw unexpected(peek(), "identifier");
        }
        return next();
    }

    private List<String> valueList() {
        if (!accept("(")) {
            throw new BadInputException("found '" + peek() + "' expected: '('");
        } else if (!isIdentifier(peek()) && !peek().equals(",") && !peek().equals(")")) {
            throw unexpected(peek(), "',', ')' or identifier");
        }
        SortedSet<String> values = new TreeSet<>();
        while (true) {
            boolean isBlank = peek().equals(",") || peek().equals(")");
            if (!isBlank && !isIdentifier(peek())) {
                throw unexpected(peek(), "',', or identifier");
            }
            values.add(isBlank ? "" : next());
            if (accept(")")) {
                return List.copyOf(values);
            } else if (!accept(",")) {
                throw unexpected(peek(), "',' or ')'");
            }
        }
    }

    private boolean isAtEndOfRequirement() {
        return peek().equals(END) || peek().equals(",");
    }

    private static boolean isIdentifier(String token) {
        return !token.isEmpty() && !SYMBOL.matches(token.charAt(0));
    }

    private String peek() {
        return tokens.isEmpty() ? END : tokens.getFirst();
    }

    private String next() {
        return tokens.isEmpty() ? END : tokens.removeFirst();
    }

    private boolean accept(String token) {
        boolean present = peek().equals(token);
        if (present) {
            next();
        }
        return present;
    }

    private static void check(String field, String text, Format format) {
        List<String> problems = format.problems(text);
        if (!problems.isEmpty()) {
            throw invalid(field, text, String.join("; ", problems));
        }
    }

    private static BadInputException invalid(String field, String text, String detail) {
        return new BadInputException(field + ": Invalid value: " + GoStrings.quote(text) + ": " + detail);
    }

    private static BadInputException unexpected(String found, String expected) {
        return new BadInputException("found '" + found + "', expected: " + expected);
    }
}
