package dev.kubesim.engine.shell.utility.calculator;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Reads bc's statements, and evaluates each as it does. */
final class Calculation {
    private static final ImmutableList<List<String>> LEVELS = ImmutableList.of(
            List.of("||"),
            List.of("&&"),
            List.of("==", "!=", "<=", ">=", "<", ">"),
            List.of("+", "-"),
            List.of("*", "/", "%"));
    private static final int OF_SUMS = 3;
    private static final int MAX_NESTING = 100;
    private static final int MAX_VARIABLES = 1000;
    private static final ImmutableSet<String> LACKING =
            ImmutableSet.of("define", "for", "halt", "ibase", "if", "j", "limits", "print", "read", "while");
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final CharMatcher LETTER = CharMatcher.inRange('a', 'z');

    private final String text;
    private final boolean hasLibrary;
    private final Work work;
    private final Map<String, BigDecimal> variables = new TreeMap<>();
    private int position;
    private int nesting;

    /** Whether the last thing done was an assignment, which prints nothing. */
    private boolean isSilent;

    Calculation(String text, boolean hasLibrary, Work work) {
        this.text = text;
        this.hasLibrary = hasLibrary;
        this.work = work;
        variables.put("scale", BigDecimal.valueOf(hasLibrary ? 20 : 0));
        variables.put("obase", BigDecimal.TEN);
    }

    void run(Consumer<String> printer) {
        work.charge(200L * text.length());
        while (peek() != 0 && !text.startsWith("quit", position)) {
            if (take(";") || take("\n")) {
                continue;
            }
            BigDecimal value = level(0);
            if (peek() != 0 && peek() != ';' && peek() != '\n') {
                throw mistake("expression");
            } else if (!isSilent) {
                variables.put("last", value);
                printer.accept(spelled(value));
            }
        }
    }

    private String spelled(BigDecimal value) {
        int base = valueOf("obase").intValue();
        if (base != 10 && (base < 2 || base > 16 || value.scale() > 0)) {
            throw new NotSimulatedException("obase is not simulated but for whole numbers, and from 2 to 16");
        }
        Arithmetic.charge(work, value.unscaledValue().bitLength() + 4L * value.scale(), 10);
        return base != 10 || value.signum() == 0
                ? Ascii.toUpperCase(value.toBigInteger().toString(base))
                : value.toPlainString().replaceFirst("^(-?)0", "$1");
    }

    private BigDecimal level(int index) {
        if (index == LEVELS.size()) {
            return power();
        }
        BigDecimal value = level(index + 1);
        for (String operator = takeAny(LEVELS.get(index)); !operator.isEmpty(); operator = takeAny(LEVELS.get(index))) {
            value = apply(value, operator, level(index + 1));
        }
        return value;
    }

    private BigDecimal power() {
        if (++nesting > MAX_NESTING) {
            throw new NotSimulatedException(
                    "an expression nested deeper than " + MAX_NESTING + " levels is not simulated");
        }
        String signs = "";
        while ((peek() == '-' && !text.startsWith("--", position)) || peek() == '!') {
            signs = text.charAt(position++) + signs;
            work.charge(signs.length());
        }
        BigDecimal value = operand();
        for (int index = 0; index < signs.length(); index++) {
            value = signs.charAt(index) == '-'
                    ? apply(BigDecimal.ZERO, "-", value)
                    : apply(BigDecimal.ZERO, "==", value);
        }
        value = take("^") ? apply(value, "^", power()) : value;
        nesting--;
        return value;
    }

    private BigDecimal operand() {
        isSilent = false;
        String step = takeAny(List.of("++", "--"));
        if (LETTER.matches(peek())) {
            String name = takeWhile(LETTER.or(DIGIT).or(CharMatcher.is('_')));
            if (LACKING.contains(name) || peek() == '[') {
                throw new NotSimulatedException((peek() == '[' ? "an array" : name) + " is not simulated");
            }
            return !step.isEmpty() ? stepped(name, step) : take("(") ? call(name, enclosed()) : variable(name);
        } else if (!step.isEmpty()) {
            throw mistake("expression");
        } else if (take("(")) {
            return enclosed();
        } else if (peek() == '"'
                || peek() == '{'
                || CharMatcher.inRange('A', 'Z').matches(peek())) {
            throw new NotSimulatedException("strings, blocks and digits above 9 are not simulated");
        }
        String number = takeWhile(DIGIT.or(CharMatcher.is('.')));
        if (number.equals(".")) {
            return valueOf("last");
        } else if (number.isEmpty() || CharMatcher.is('.').countIn(number) > 1) {
            throw mistake(position == 0 || text.charAt(position - 1) == '\n' ? "token" : "expression");
        }
        Arithmetic.requireWithinLimit(number.length());
        Arithmetic.charge(work, 4L * number.length(), 10);
        return new BigDecimal(number);
    }

    private BigDecimal enclosed() {
        BigDecimal value = level(0);
        if (!take(")")) {
            throw mistake("expression");
        }
        isSilent = false;
        return value;
    }

    private BigDecimal variable(String name) {
        BigDecimal before = valueOf(name);
        String step = takeAny(List.of("++", "--"));
        if (!step.isEmpty()) {
            stepped(name, step);
            return before;
        }
        String operator =
                text.startsWith("==", position) ? "" : takeAny(List.of("=", "+=", "-=", "*=", "/=", "%=", "^="));
        if (operator.isEmpty()) {
            return before;
        }
        BigDecimal given = level(OF_SUMS);
        BigDecimal value = assign(name, operator.equals("=") ? given : apply(before, operator.substring(0, 1), given));
        isSilent = true;
        return value;
    }

    private BigDecimal stepped(String name, String step) {
        return assign(name, apply(valueOf(name), step.substring(1), BigDecimal.ONE));
    }

    private BigDecimal assign(String name, BigDecimal value) {
        if (name.equals("scale")) {
            Arithmetic.requireWithinLimit(
                    2 * Arithmetic.requireNotNegative(value).doubleValue());
        } else if (variables.size() > MAX_VARIABLES) {
            throw new NotSimulatedException("more than " + MAX_VARIABLES + " variables are not simulated");
        }
        variables.put(name, value);
        return value;
    }

    private BigDecimal call(String name, BigDecimal argument) {
        int scale = valueOf("scale").intValue();
        return switch (name) {
            case "length" -> BigDecimal.valueOf(Math.max(argument.precision(), argument.scale()));
            case "scale" -> BigDecimal.valueOf(argument.scale());
            case "sqrt" -> new Arithmetic(scale, work).root(argument);
            default -> {
                if (!hasLibrary || !name.matches("[acels]")) {
                    throw new BadInputException("undefined function");
                }
                yield new MathLibrary(scale, work).call(name.charAt(0), argument);
            }
        };
    }

    private BigDecimal apply(BigDecimal left, String operator, BigDecimal right) {
        isSilent = false;
        return new Arithmetic(valueOf("scale").intValue(), work).apply(left, operator, right);
    }

    private BigDecimal valueOf(String name) {
        return variables.getOrDefault(name, BigDecimal.ZERO);
    }

    private BadInputException mistake(String what) {
        int end = text.indexOf('\n', position);
        return new BadInputException(
                "bad " + what + " at '" + text.substring(position, end < 0 ? text.length() : end) + "'");
    }

    /** The character after any blanks and comments, or 0 at the end. */
    private char peek() {
        while (position < text.length()) {
            char next = text.charAt(position);
            if (next == ' ' || next == '\t' || next == '\r') {
                position++;
            } else if (next == '#') {
                takeWhile(CharMatcher.isNot('\n'));
            } else if (text.startsWith("/*", position)) {
                int end = text.indexOf("*/", position + 2);
                position = end < 0 ? text.length() : end + 2;
            } else {
                return next;
            }
        }
        return 0;
    }

    private boolean take(String token) {
        boolean isNext = peek() != 0 && text.startsWith(token, position);
        position += isNext ? token.length() : 0;
        return isNext;
    }

    private String takeAny(List<String> tokens) {
        for (String token : tokens) {
            if (take(token)) {
                return token;
            }
        }
        return "";
    }

    private String takeWhile(CharMatcher wanted) {
        int start = position;
        while (position < text.length() && wanted.matches(text.charAt(position))) {
            position++;
        }
        return text.substring(start, position);
    }
}
