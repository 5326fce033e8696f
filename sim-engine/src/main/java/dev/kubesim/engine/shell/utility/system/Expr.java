package dev.kubesim.engine.shell.utility.system;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

final class Expr extends Utility {
    private static final List<List<String>> LEVELS = List.of(
            List.of("|"),
            List.of("&"),
            List.of("<", "<=", "=", "==", "!=", ">=", ">"),
            List.of("+", "-"),
            List.of("*", "/", "%"),
            List.of(":"));
    private static final int MAX_WORDS = 200;

    Expr() {
        super("expr", "Evaluate an expression", "");
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return Stream.concat(Stream.of("--"), arguments.stream()).toList();
    }

    @Override
    protected int troubleExitCode() {
        return 2;
    }

    @Override
    protected Step run(Context context, Options options) {
        Deque<String> words = new ArrayDeque<>(options.operands(1, MAX_WORDS));
        String result = evaluate(0, words, context);
        if (!words.isEmpty()) {
            throw new BadInputException("syntax error: unexpected argument '" + words.element() + "'");
        }
        context.stdout().println(result);
        return Step.exit(isTrue(result) ? 0 : 1);
    }

    private static String evaluate(int level, Deque<String> words, Context context) {
        if (level < LEVELS.size()) {
            String value = evaluate(level + 1, words, context);
            while (!words.isEmpty() && LEVELS.get(level).contains(words.element())) {
                value = apply(value, words.remove(), evaluate(level + 1, words, context), context);
            }
            return value;
        }
        String word = Optional.ofNullable(words.poll())
                .orElseThrow(() -> new BadInputException("syntax error: missing argument"));
        if (word.equals("length")) {
            return Integer.toString(evaluate(level, words, context).length());
        } else if (word.equals("substr")) {
            String text = evaluate(level, words, context);
            long first = Numbers.integer(evaluate(level, words, context)).orElse(0);
            long length = Math.min(
                    text.length(),
                    Numbers.integer(evaluate(level, words, context)).orElse(0));
            return first < 1 || first > text.length() || length < 1
                    ? ""
                    : Texts.slice(text, (int) first - 1, (int) (first - 1 + length));
        } else if (word.equals("index") || word.equals("match")) {
            throw new NotSimulatedException(word + " is not simulated");
        }
        String value = word.equals("(") ? evaluate(0, words, context) : word;
        if (word.equals("(") && !")".equals(words.poll())) {
            throw new BadInputException("syntax error: expecting ')'");
        }
        return value;
    }

    private static String apply(String left, String operator, String right, Context context) {
        if ((operator.equals("/") || operator.equals("%")) && integer(right) == 0) {
            throw new BadInputException("division by zero");
        }
        return switch (operator) {
            case "|" -> isTrue(left) ? left : isTrue(right) ? right : "0";
            case "&" -> isTrue(left) && isTrue(right) ? left : "0";
            case "+" -> Long.toString(integer(left) + integer(right));
            case "-" -> Long.toString(integer(left) - integer(right));
            case "*" -> Long.toString(integer(left) * integer(right));
            case "/" -> Long.toString(integer(left) / integer(right));
            case "%" -> Long.toString(integer(left) % integer(right));
            case ":" -> {
                com.google.re2j.Matcher matcher = Regex.compile(right, Regex.Dialect.BASIC, false, context)
                        .matcher(left);
                boolean isFound = matcher.lookingAt();
                yield matcher.groupCount() > 0
                        ? isFound ? Strings.nullToEmpty(matcher.group(1)) : ""
                        : Integer.toString(isFound ? matcher.end() : 0);
            }
            default -> {
                int order = Numbers.integer(left).isPresent()
                                && Numbers.integer(right).isPresent()
                        ? Long.compare(integer(left), integer(right))
                        : left.compareTo(right);
                yield (operator.equals("!=") ? order != 0 : operator.contains(order < 0 ? "<" : order > 0 ? ">" : "="))
                        ? "1"
                        : "0";
            }
        };
    }

    private static boolean isTrue(String value) {
        return !value.isEmpty() && Numbers.integer(value).orElse(1) != 0;
    }

    private static long integer(String value) {
        return Numbers.integer(value).orElseThrow(() -> new BadInputException("non-integer argument"));
    }
}
