package dev.kubesim.engine.shell.utility.query;

import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Glob;
import dev.kubesim.engine.shell.utility.query.Values.Fields;
import dev.kubesim.engine.text.Substrings;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.stream.Stream;

/** Arithmetic and comparison. */
record Operators(Values values) {
    Object apply(Object left, String operator, Object right) {
        if (operator.equals("//")) {
            return Values.isTrue(left) ? left : right;
        } else if ("+-*/%".contains(operator)) {
            return left instanceof Double one && right instanceof Double other
                    ? calculate(one, operator, other)
                    : values.charged(combine(left, operator, right));
        }
        int order = values.isYq() && (operator.equals("==") || operator.equals("!="))
                ? yqDifference(left, right)
                : values.compare(left, right);
        return operator.equals("!=") ? order != 0 : operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
    }

    List<Object> split(String text, String separator) {
        values.context().charge(separator.isEmpty() ? 50L * text.length() : 0);
        return text.isEmpty()
                ? List.of()
                : List.copyOf(
                        separator.isEmpty()
                                ? Texts.pieces(text, 1)
                                : Substrings.split(text, separator, values.context()));
    }

    boolean contains(Object whole, Object part) {
        if (whole instanceof Fields one && part instanceof Fields other) {
            return values.nested(() -> values.sortedKeys(other).stream()
                    .allMatch(key -> one.entries().containsKey(key)
                            && contains(values.index(one, key), values.index(other, key))));
        } else if (whole instanceof List<?> items && part instanceof List<?> wanted) {
            return values.nested(() ->
                    wanted.stream().allMatch(each -> items.stream().anyMatch(item -> contains(item, each))));
        }
        return (whole instanceof String && part instanceof String)
                ? Substrings.contains(values.string(whole), values.string(part))
                : values.compare(whole, part) == 0;
    }

    /** In yq scalars compare as text, and a star on the right matches anything. */
    private int yqDifference(Object left, Object right) {
        if (right instanceof String pattern
                && !(left instanceof List)
                && !(left instanceof Fields)
                && !left.equals(Values.NULL)) {
            return new Glob(pattern.replace("\\", "\\\\").replace("[", "\\["), values.context())
                            .matches(values.text(left))
                    ? 0
                    : 1;
        }
        return values.compare(left, right);
    }

    private Object calculate(double left, String operator, double right) {
        if ((operator.equals("/") && right == 0) || (operator.equals("%") && (long) right == 0)) {
            throw values.error(
                    left, "and " + values.describe(right) + " cannot be divided because the divisor is zero");
        }
        return switch (operator) {
            case "+" -> left + right;
            case "-" -> left - right;
            case "*" -> left * right;
            case "/" -> left / right;
            default -> (double) ((long) left % (long) right);
        };
    }

    private Object combine(Object left, String operator, Object right) {
        boolean adds = operator.equals("+");
        if (adds && (left.equals(Values.NULL) || right.equals(Values.NULL))) {
            return left.equals(Values.NULL) ? right : left;
        } else if (left instanceof Fields one && right instanceof Fields other && (adds || operator.equals("*"))) {
            return merge(one, other, !adds);
        } else if (left instanceof List<?> items && adds && (right instanceof List || values.isYq())) {
            values.context().charge(5L * (items.size() + (right instanceof List<?> added ? added.size() : 1)));
            return Stream.concat(items.stream(), right instanceof List<?> more ? more.stream() : Stream.of(right))
                    .toList();
        } else if (left instanceof List<?> items && right instanceof List<?> removed && operator.equals("-")) {
            return items.stream()
                    .filter(item ->
                            removed.stream().allMatch(other -> values.nested(() -> values.compare(item, other)) != 0))
                    .toList();
        } else if (left instanceof String text && adds && (right instanceof String || values.isYq())) {
            return text + values.text(right);
        } else if (left instanceof String text && right instanceof String separator && operator.equals("/")) {
            return split(text, separator);
        } else if (left instanceof String text && right instanceof Double count && operator.equals("*")) {
            Text.checkLength((long) (count * text.length()));
            return count > 0 ? text.repeat(Math.max(1, count.intValue())) : Values.NULL;
        }
        throw values.error(
                left,
                "and " + values.describe(right) + " cannot be "
                        + (adds
                                ? "added"
                                : operator.equals("-")
                                        ? "subtracted"
                                        : operator.equals("*") ? "multiplied" : "divided"));
    }

    private Fields merge(Fields left, Fields right, boolean isDeep) {
        Fields merged = values.charged(left).copy();
        values.charged(right)
                .entries()
                .forEach((key, value) -> merged.entries()
                        .merge(
                                key,
                                value,
                                (old, given) -> isDeep && old instanceof Fields one && given instanceof Fields other
                                        ? values.nested(() -> merge(one, other, true))
                                        : given));
        return merged;
    }
}
