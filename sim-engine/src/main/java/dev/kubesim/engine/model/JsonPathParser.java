package dev.kubesim.engine.model;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.JsonPath.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a JSONPath template into one list of steps for each text and each pair of braces. */
final class JsonPathParser {
    private static final int MAX_LENGTH = 16_384;
    private static final int MAX_NESTING = 20;
    private static final Pattern SLICE = Pattern.compile("(-?\\d*)(?::(-?\\d*))?(?::(-?\\d*))?");
    private static final Pattern COMPARISON = Pattern.compile("([^!<>=]+)([!<>=]+)(.+)");
    private static final String TERMINATORS = " \t\r\n.,[]$@{}";

    private final String text;
    private final int nesting;
    private int at;

    private JsonPathParser(String text, int nesting) {
        if (text.length() > MAX_LENGTH || nesting > MAX_NESTING) {
            throw new BadInputException(
                    "a JSONPath is limited to " + MAX_LENGTH + " characters and " + MAX_NESTING + " nested filters");
        }
        this.text = text;
        this.nesting = nesting;
    }

    static List<List<Step>> parse(String template) {
        JsonPathParser parser = new JsonPathParser(template, 0);
        List<List<Step>> actions = new ArrayList<>();
        while (parser.at < template.length()) {
            String plain = parser.takeWhile(c -> c != '{');
            if (!plain.isEmpty()) {
                actions.add(List.of(new JsonPath.Constant(new JsonString(plain))));
            }
            if (parser.skip("{")) {
                actions.add(parser.action());
            }
        }
        return actions;
    }

    private List<Step> nested(String expression) {
        return new JsonPathParser(expression + "}", nesting + 1).action();
    }

    private List<Step> action() {
        List<Step> steps = new ArrayList<>();
        while (!skip("}")) {
            char c = at < text.length() ? text.charAt(at) : '\n';
            if (c == '\n' || c == '\r') {
                throw new BadInputException("unclosed action");
            } else if (c == ' ' || c == '@' || c == '$') {
                at++;
            } else if (skip("[?(")) {
                steps.add(filter());
            } else if (skip("..")) {
                descendants(steps);
            } else if (skip("[")) {
                steps.addAll(subscript());
            } else if (skip(".")) {
                steps.add(field());
            } else {
                steps.add(c == '"' || c == '\'' ? quoted(c) : word(c));
            }
        }
        return steps;
    }

    private void descendants(List<Step> steps) {
        if (!steps.isEmpty() && Iterables.getLast(steps) instanceof JsonPath.Descendants) {
            throw new BadInputException("invalid multiple recursive descent");
        }
        steps.add(new JsonPath.Descendants());
        if (at < text.length() && isWordCharacter(text.charAt(at))) {
            steps.add(field());
        }
    }

    private Step field() {
        int start = at;
        while (at < text.length() && TERMINATORS.indexOf(text.charAt(at)) < 0) {
            at = Math.min(text.length(), at + (text.charAt(at) == '\\' ? 2 : 1));
        }
        String name = text.substring(start, at);
        return name.equals("*") ? new JsonPath.Wildcard() : new JsonPath.Field(name.replace("\\", ""));
    }

    private Step word(char first) {
        if (first == '+' || first == '-' || Character.isDigit(first)) {
            at++;
            String number = first + takeWhile(c -> c == '.' || Character.isDigit(c));
            Double value = Doubles.tryParse(number);
            if (value == null) {
                throw new BadInputException("cannot parse number " + number);
            }
            return new JsonPath.Constant(JsonNumber.of(value));
        } else if (!isWordCharacter(first)) {
            String shown = first < ' ' ? "" : " '" + first + "'";
            throw new BadInputException(
                    String.format(Locale.ROOT, "unrecognized character in action: U+%04X%s", (int) first, shown));
        }
        String word = takeWhile(c -> TERMINATORS.indexOf(c) < 0);
        boolean isBoolean = word.equals("true") || word.equals("false");
        return isBoolean ? new JsonPath.Constant(Json.of(word.equals("true"))) : new JsonPath.Keyword(word);
    }

    private Step quoted(char quote) {
        int start = at++;
        while (at < text.length()
                && text.charAt(at) != '\n'
                && (text.charAt(at) != quote || text.charAt(at - 1) == '\\')) {
            at++;
        }
        if (!skip(String.valueOf(quote))) {
            throw new BadInputException("unterminated quoted string");
        }
        try {
            return new JsonPath.Constant(new JsonString(GoStrings.unescape(text.substring(start + 1, at - 1))));
        } catch (BadInputException e) {
            throw new BadInputException("unquote string " + text.substring(start, at) + " error " + e.getMessage(), e);
        }
    }

    private List<Step> subscript() {
        String inside = takeWhile(c -> c != ']' && c != '\n');
        if (!skip("]")) {
            throw new BadInputException("unterminated array");
        }
        if (inside.contains(",")) {
            return List.of(new JsonPath.Union(Splitter.on(',')
                    .trimResults()
                    .splitToStream(inside)
                    .map(branch -> nested("[" + branch + "]"))
                    .toList()));
        } else if (inside.matches("'[^']*'")) {
            return nested("." + inside.substring(1, inside.length() - 1));
        }
        Matcher slice = SLICE.matcher(inside.equals("*") ? ":" : inside);
        if (!slice.matches()) {
            throw new BadInputException("invalid array index " + inside);
        }
        int start = bound(slice.group(1)).orElse(0);
        return List.of(
                slice.group(2) == null
                        ? new JsonPath.Index(start)
                        : new JsonPath.Slice(
                                start,
                                bound(slice.group(2)),
                                bound(slice.group(3)).orElse(1)));
    }

    private static OptionalInt bound(@Nullable String digits) {
        if (digits == null || digits.isEmpty()) {
            return OptionalInt.empty();
        }
        Integer value = Ints.tryParse(digits);
        if (value == null) {
            throw new BadInputException("array index " + digits + " is not a number");
        }
        return OptionalInt.of(value);
    }

    private Step filter() {
        int start = at;
        for (char quote = 0; at < text.length() && (quote != 0 || text.charAt(at) != ')'); at++) {
            char c = text.charAt(at);
            if (quote == 0 && (c == '"' || c == '\'')) {
                quote = c;
            } else if (c == quote && text.charAt(at - 1) != '\\') {
                quote = 0;
            }
        }
        String condition = text.substring(start, at);
        if (!skip(")")) {
            throw new BadInputException("unterminated filter");
        } else if (!skip("]")) {
            throw new BadInputException("unclosed array expect ]");
        }
        Matcher comparison = COMPARISON.matcher(condition);
        return comparison.matches()
                ? new JsonPath.Filter(nested(comparison.group(1)), comparison.group(2), nested(comparison.group(3)))
                : new JsonPath.Filter(nested(condition), "", List.of());
    }

    private boolean skip(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    private String takeWhile(IntPredicate wanted) {
        int start = at;
        while (at < text.length() && wanted.test(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at);
    }

    private static boolean isWordCharacter(char c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }
}
