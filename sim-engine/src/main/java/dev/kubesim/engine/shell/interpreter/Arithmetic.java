package dev.kubesim.engine.shell.interpreter;

import com.google.common.math.LongMath;
import com.google.re2j.Pattern;
import dev.kubesim.engine.shell.syntax.Dialect.Feature;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Numbers;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Evaluates {@code $((...))} in 64-bit integers, as it parses. */
final class Arithmetic {
    private static final int MAX_DEPTH = 50;

    /** From the loosest to the tightest. Within a level the longer spelling comes first. */
    private static final List<List<String>> LEVELS = List.of(
            List.of("||"),
            List.of("&&"),
            List.of("|"),
            List.of("^"),
            List.of("&"),
            List.of("==", "!="),
            List.of("<=", ">=", "<", ">"),
            List.of("<<", ">>"),
            List.of("+", "-"),
            List.of("*", "/", "%"),
            List.of("**"));

    private static final List<String> ASSIGNMENTS =
            List.of("=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=");

    private static final Pattern INTEGER = Pattern.compile("[-+]?(0[xX][0-9a-fA-F]+|0[0-7]*|[1-9][0-9]*)|");

    private final String text;
    private final Interpreter shell;
    private int position;
    private int depth;
    private int operandStart;

    /** Within the branch that {@code &&}, {@code ||} or {@code ?:} does not take. */
    private boolean isSkipping;

    private Arithmetic(String text, Interpreter shell, int depth) {
        this.text = text;
        this.shell = shell;
        this.depth = depth;
    }

    static long evaluate(String expression, Interpreter shell) {
        return new Arithmetic(expression, shell, 0).all();
    }

    private long all() {
        shell.context.spendOnBytes(16 + 4L * text.length());
        long value = text.isBlank() ? 0 : list();
        if (!text.substring(position).isBlank()) {
            throw error("syntax error in expression");
        }
        return value;
    }

    private long list() {
        long value = nested(this::assignment);
        while (isLikeC() && take(",")) {
            value = nested(this::assignment);
        }
        return value;
    }

    private long assignment() {
        int start = position;
        Reference target = reference();
        String operator = target == null || sees("==")
                ? null
                : ASSIGNMENTS.stream().filter(this::take).findFirst().orElse(null);
        if (target == null || operator == null) {
            position = start;
            return conditional();
        }
        long operand = nested(this::assignment);
        return store(
                target,
                operator.equals("=")
                        ? operand
                        : apply(operator.substring(0, operator.length() - 1), load(target), operand));
    }

    private long conditional() {
        long condition = binary(0);
        if (!take("?")) {
            return condition;
        }
        long ifTrue = skippedIf(condition == 0, this::list);
        expect(":");
        long ifFalse = skippedIf(condition != 0, () -> nested(this::assignment));
        return condition != 0 ? ifTrue : ifFalse;
    }

    private long binary(int level) {
        if (level == LEVELS.size()) {
            return unary();
        }
        long value = binary(level + 1);
        for (String operator = operator(level); operator != null; operator = operator(level)) {
            boolean isDecided = (operator.equals("||") && value != 0) || (operator.equals("&&") && value == 0);
            long right =
                    operator.equals("**") ? nested(() -> binary(level)) : skippedIf(isDecided, () -> binary(level + 1));
            value = apply(operator, value, right);
        }
        return value;
    }

    private @Nullable String operator(int level) {
        for (String operator : LEVELS.get(level)) {
            boolean isHalfOfAnother = operator.length() == 1
                    && (isLikeC() ? "|&<>*" : "|&<>").contains(operator)
                    && sees(operator + operator);
            if (!isHalfOfAnother && (isLikeC() || !operator.equals("**")) && take(operator)) {
                return operator;
            }
        }
        return null;
    }

    private long unary() {
        skipBlanks();
        operandStart = position;
        int start = position;
        int change = !isLikeC() ? 0 : take("++") ? 1 : take("--") ? -1 : 0;
        Reference variable = reference();
        if (variable != null) {
            long value = load(variable);
            int later = change != 0 || !isLikeC() ? 0 : take("++") ? 1 : take("--") ? -1 : 0;
            return change + later == 0 ? value : store(variable, value + change + later) - later;
        }
        position = start;
        if (take("(")) {
            long value = list();
            expect(")");
            return value;
        } else if (take("-")) {
            return -nested(this::unary);
        } else if (take("+")) {
            return nested(this::unary);
        } else if (take("!")) {
            return nested(this::unary) == 0 ? 1 : 0;
        }
        return take("~") ? ~nested(this::unary) : number();
    }

    private long number() {
        int start = position;
        while (position < text.length()
                && (Names.isPart(text.charAt(position)) || (isLikeC() && text.charAt(position) == '#'))) {
            position++;
        }
        String token = text.substring(start, position);
        int hash = token.indexOf('#');
        boolean isHexadecimal = token.regionMatches(true, 0, "0x", 0, 2);
        long radix = hash > 0
                ? Numbers.integer(token.substring(0, hash)).orElse(0)
                : isHexadecimal ? 16 : token.startsWith("0") ? 8 : 10;
        long value = 0;
        for (int index = isHexadecimal ? 2 : hash + 1; index < token.length(); index++) {
            int digit = radix > Character.MAX_RADIX ? -1 : Character.digit(token.charAt(index), (int) radix);
            if (digit < 0) {
                position = start;
                throw error("value too great for base");
            }
            value = value * radix + digit;
        }
        if (token.isEmpty()) {
            throw error("syntax error: operand expected");
        }
        return value;
    }

    private long apply(String operator, long left, long right) {
        if (isSkipping) {
            return 0;
        } else if (right == 0 && (operator.equals("/") || operator.equals("%"))) {
            position = operandStart;
            throw error("division by 0");
        }
        return switch (operator) {
            case "+" -> left + right;
            case "-" -> left - right;
            case "*" -> left * right;
            case "/" -> left / right;
            case "%" -> left % right;
            case "**" -> power(left, right);
            case "<<" -> left << right;
            case ">>" -> left >> right;
            case "&" -> left & right;
            case "|" -> left | right;
            case "^" -> left ^ right;
            default -> holds(operator, left, right) ? 1 : 0;
        };
    }

    private static boolean holds(String operator, long left, long right) {
        return switch (operator) {
            case "&&" -> left != 0 && right != 0;
            case "||" -> left != 0 || right != 0;
            case "==" -> left == right;
            case "!=" -> left != right;
            case "<" -> left < right;
            case "<=" -> left <= right;
            case ">" -> left > right;
            default -> left >= right;
        };
    }

    private long power(long base, long exponent) {
        if (exponent < 0) {
            throw error("exponent less than 0");
        }
        return LongMath.pow(base, (int) Math.min(exponent, Integer.MAX_VALUE));
    }

    private @Nullable Reference reference() {
        skipBlanks();
        int start = position;
        if (position == text.length() || !Names.isStart(text.charAt(position))) {
            return null;
        }
        while (position < text.length() && Names.isPart(text.charAt(position))) {
            position++;
        }
        for (int open = 0; position < text.length() && (open > 0 || text.charAt(position) == '['); position++) {
            open += text.charAt(position) == '[' ? 1 : text.charAt(position) == ']' ? -1 : 0;
        }
        return Reference.parse(text.substring(start, position));
    }

    /** A variable's value is itself an expression. So is a subscript, which is worked out here to keep count of depth. */
    private long load(Reference variable) {
        String value = isSkipping ? "" : resolved(variable).value(shell);
        if (value == null && shell.state.is(ShellOption.NOUNSET)) {
            throw ShellException.fatal(
                    variable.name() + (shell.dialect().isBash() ? ": unbound variable" : ": parameter not set"));
        } else if (value != null
                && !isLikeC()
                && !INTEGER.matcher(value.strip()).matches()) {
            throw ShellException.fatal("Illegal number: " + value);
        }
        return value == null || value.isEmpty() ? 0 : inner(value);
    }

    private long store(Reference variable, long value) {
        if (!isSkipping) {
            shell.assigner().assign(resolved(variable), Long.toString(value), false);
        }
        return value;
    }

    private Reference resolved(Reference variable) {
        return variable.subscript() == null
                        || shell.state.variables.get(variable.name()).keyed() != null
                ? variable
                : new Reference(variable.name(), Long.toString(inner(variable.subscript())));
    }

    private long inner(String expression) {
        return new Arithmetic(expression, shell, depth).all();
    }

    private long skippedIf(boolean skips, LongSupplier operand) {
        boolean wasSkipping = isSkipping;
        isSkipping |= skips;
        long value = operand.getAsLong();
        isSkipping = wasSkipping;
        return value;
    }

    private long nested(LongSupplier operand) {
        if (++depth > MAX_DEPTH) {
            throw error("expression recursion level exceeded");
        }
        long value = operand.getAsLong();
        depth--;
        return value;
    }

    private void skipBlanks() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
    }

    private boolean sees(String token) {
        shell.context.charge(10);
        skipBlanks();
        return text.startsWith(token, position);
    }

    private boolean take(String token) {
        boolean found = sees(token);
        position += found ? token.length() : 0;
        return found;
    }

    private void expect(String token) {
        if (!take(token)) {
            throw error("`" + token + "' expected");
        }
    }

    private ShellException error(String reason) {
        boolean dividesByZero = reason.equals("division by 0");
        String dash = dividesByZero
                ? "division by zero"
                : reason.endsWith("operand expected")
                        ? "expecting primary"
                        : reason.startsWith("`") ? "expecting '" + reason.charAt(1) + "'" : "expecting EOF";
        return ShellException.abortingLine(shell.dialect()
                .choose(
                        text.strip() + ": " + reason + " (error token is \"" + text.substring(position) + "\")",
                        dividesByZero ? "divide by zero" : "arithmetic syntax error",
                        "arithmetic expression: " + dash + ": \"" + text + "\""));
    }

    private boolean isLikeC() {
        return shell.has(Feature.C_ARITHMETIC);
    }
}
