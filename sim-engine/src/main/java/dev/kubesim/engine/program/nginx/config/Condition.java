package dev.kubesim.engine.program.nginx.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What an "if" asks.
 *
 * @param subject a variable, or for a test of a file ""
 * @param operator without its "!"; "" if the variable alone decides
 */
public record Condition(String subject, boolean isNegated, String operator, String operand) {
    private static final List<String> COMPARISONS = List.of("=", "!=", "~", "~*", "!~", "!~*");
    private static final List<String> FILE_TESTS = List.of("-f", "-d", "-e", "-x", "!-f", "!-d", "!-e", "!-x");

    public static Condition of(Directive directive) {
        List<String> words = withoutParentheses(directive);
        String first = words.stream().findFirst().orElse("");
        if (first.length() > 1 && first.startsWith("$") && words.size() == 1) {
            return new Condition(first, false, "", "");
        } else if (first.length() > 1 && first.startsWith("$") && words.size() == 3) {
            if (!COMPARISONS.contains(words.get(1))) {
                throw directive.refuse("unexpected '%s' in condition", words.get(1));
            }
            return of(first, words.get(1), words.get(2));
        } else if (FILE_TESTS.contains(first) && words.size() == 2) {
            return of("", first, words.get(1));
        }
        throw directive.refuse("invalid condition '%s'", first);
    }

    private static Condition of(String subject, String operator, String operand) {
        return new Condition(subject, operator.startsWith("!"), operator.replace("!", ""), operand);
    }

    private static List<String> withoutParentheses(Directive directive) {
        List<String> words = new ArrayList<>(directive.arguments());
        if (!directive.first().startsWith("(")) {
            throw directive.refuse("invalid condition '%s'", directive.first());
        }
        words.set(0, directive.first().substring(1));
        String last = words.remove(words.size() - 1);
        if (!last.endsWith(")")) {
            throw directive.refuse("invalid condition '%s'", last);
        } else if (last.length() > 1) {
            words.add(last.substring(0, last.length() - 1));
        }
        return directive.first().length() == 1 ? words.subList(1, words.size()) : words;
    }

    public Optional<Expression> expression() {
        return operator.startsWith("~")
                ? Optional.of(new Expression(operand, operator.endsWith("*")))
                : Optional.empty();
    }
}
