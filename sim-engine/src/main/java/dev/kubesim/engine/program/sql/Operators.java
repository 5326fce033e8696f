package dev.kubesim.engine.program.sql;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Logic, comparisons, patterns and arithmetic. A null among the operands mostly gives a null. */
final class Operators {
    private record Pair(Formula left, Formula right) {
        Formula combine(Type type, BiFunction<String, String, Optional<String>> operation) {
            return new Formula(
                    type,
                    row -> left.of(row)
                            .flatMap(first -> right.of(row).flatMap(second -> operation.apply(first, second))));
        }
    }

    private final Binder binder;
    private final Execution execution;
    private final Values values;

    Operators(Binder binder) {
        this.binder = binder;
        this.execution = binder.execution;
        this.values = execution.values();
    }

    Formula bind(Expression expression) {
        String name = expression.name();
        Type truth = values.truthType();
        return switch (name) {
            case "and", "or" ->
                logic(
                        expression.operands().stream()
                                .map(each -> binder.condition(each, Ascii.toUpperCase(name)))
                                .toList(),
                        name.equals("or"));
            case "not" ->
                binder.condition(expression.operand(0), "NOT")
                        .map(truth, value -> values.truth(!values.isTrue(value)).orElseThrow());
            case "is null", "is true", "is false" -> {
                Formula operand = name.equals("is null")
                        ? binder.bind(expression.operand(0))
                        : binder.condition(expression.operand(0), Ascii.toUpperCase(name));
                yield new Formula(
                        truth,
                        row -> values.truth(operand.of(row)
                                .map(value -> !name.equals("is null") && values.isTrue(value) == name.equals("is true"))
                                .orElse(name.equals("is null"))));
            }
            case "in" ->
                logic(
                        expression.operands().stream()
                                .skip(1)
                                .map(each -> comparison(
                                        Expression.operator(expression.token(), "=", expression.operand(0), each)))
                                .toList(),
                        true);
            case "like", "ilike" -> like(expression);
            case "case" -> new Choices(binder).firstThatHolds(expression.operands());
            case "||" ->
                new Pair(asText(expression.operand(0)), asText(expression.operand(1)))
                        .combine(Type.TEXT, (first, second) -> {
                            execution.charge(10L * (first.length() + second.length()));
                            return Optional.of(first + second);
                        });
            case "+", "-" ->
                Times.isInterval(expression.operand(1)) ? new Times(binder).shift(expression) : arithmetic(expression);
            case "*", "/", "%" -> arithmetic(expression);
            case "interval" -> throw execution.notSimulated("an interval that is not added to a date");
            default -> comparison(expression);
        };
    }

    /** IN, with a subquery's rows of one value each. */
    Formula among(Expression expression, Type type, Supplier<List<Row>> rows) {
        Formula sought = binder.bind(expression.operand(0));
        if (execution.isPostgres() && !sought.type().goesWith(type)) {
            throw noOperator(expression, "=", new Pair(sought, Formula.constant(type, Optional.empty())));
        }
        Type compared = type.isNumber() || sought.type().kind() == Type.Kind.UNKNOWN ? type : sought.type();
        return new Formula(values.truthType(), row -> {
            Optional<String> value = sought.of(row);
            boolean hasNull = false;
            for (Row each : rows.get()) {
                execution.charge(20);
                if (value.isEmpty() || each.cell(0).isEmpty()) {
                    hasNull = true;
                } else if (values.compare(value.get(), each.cell(0).get(), compared) == 0) {
                    return values.truth(true);
                }
            }
            return hasNull ? Optional.empty() : values.truth(false);
        });
    }

    /** With LIKE's wildcards, and a backslash before one that stands for itself. */
    static Predicate<String> likePattern(String pattern, boolean ignoresCase, Work work) {
        StringBuilder regex = new StringBuilder();
        for (int index = 0; index < pattern.length(); index++) {
            char c = pattern.charAt(index);
            if (c == '%' || c == '_') {
                regex.append(c == '%' ? ".*" : ".");
            } else {
                char literal = c == '\\' && index + 1 < pattern.length() ? pattern.charAt(++index) : c;
                regex.append("\\.+*?()|[]{}^$".indexOf(literal) >= 0 ? "\\" : "")
                        .append(literal);
            }
        }
        var compiled = Regexes.compile((ignoresCase ? "(?si)" : "(?s)") + regex, work);
        return text -> Regexes.matcher(compiled, text, work).matches();
    }

    /** To the scale that the dialect gives a quotient. PostgreSQL aims at 16 significant digits, counting in fours. */
    static BigDecimal divide(BigDecimal dividend, BigDecimal divisor, Dialect dialect) {
        int groups = groupsOf(dividend) - groupsOf(divisor) - (leadingGroup(dividend) <= leadingGroup(divisor) ? 1 : 0);
        int scale = dialect.isPostgres()
                ? Ints.max(16 - 4 * groups, dividend.scale(), divisor.scale(), 0)
                : dividend.scale() + 4;
        return dividend.divide(divisor, scale, RoundingMode.HALF_UP);
    }

    private static int groupsOf(BigDecimal number) {
        return number.signum() == 0 ? 0 : Math.floorDiv(number.precision() - number.scale() - 1, 4);
    }

    private static int leadingGroup(BigDecimal number) {
        return number.abs().movePointLeft(4 * groupsOf(number)).intValue();
    }

    /** @param decisive the truth that one operand is enough for: true for OR, false for AND */
    private Formula logic(List<Formula> operands, boolean decisive) {
        return new Formula(values.truthType(), row -> {
            boolean hasNull = false;
            for (Formula operand : operands) {
                Optional<String> value = operand.of(row);
                if (value.isPresent() && values.isTrue(value.get()) == decisive) {
                    return values.truth(decisive);
                }
                hasNull |= value.isEmpty();
            }
            return hasNull ? Optional.empty() : values.truth(!decisive);
        });
    }

    private Formula comparison(Expression expression) {
        Pair pair = matched(expression);
        Type type = pair.right().type().isNumber() || pair.left().type().kind() == Type.Kind.UNKNOWN
                ? pair.right().type()
                : pair.left().type();
        String name = expression.name().replace("!=", "<>");
        if (name.equals("==")) {
            throw noOperator(expression, name, pair);
        }
        return pair.combine(values.truthType(), (first, second) -> {
            int order = values.compare(first, second, type);
            return values.truth(name.contains(order < 0 ? "<" : order > 0 ? ">" : "="));
        });
    }

    private Formula like(Expression expression) {
        Pair pair = new Pair(binder.bind(expression.operand(0)), binder.bind(expression.operand(1)));
        if (execution.isPostgres()
                && !(pair.left().type().isText() && pair.right().type().isText())) {
            throw noOperator(expression, expression.name().equals("like") ? "~~" : "~~*", pair);
        }
        boolean ignoresCase = !execution.isPostgres() || expression.name().equals("ilike");
        return pair.combine(
                values.truthType(),
                (text, pattern) -> values.truth(
                        likePattern(pattern, ignoresCase, execution).test(text)));
    }

    private Formula arithmetic(Expression expression) {
        Pair pair = matched(expression);
        List<Type> types = List.of(pair.left().type(), pair.right().type());
        String name = expression.name();
        if (execution.isPostgres() && !types.stream().allMatch(Type::isNumber)) {
            throw noOperator(expression, name, pair);
        }
        boolean isWhole = types.stream().allMatch(type -> type.kind() == Type.Kind.INTEGER)
                && (execution.isPostgres() || !name.equals("/"));
        Type whole = execution.isPostgres() && types.stream().allMatch(type -> type.size() < 64)
                ? Type.INTEGER
                : Type.BIGINT;
        Type result = isWhole
                ? whole
                : types.stream().anyMatch(type -> type.kind() == Type.Kind.FLOAT) ? Type.DOUBLE : Type.NUMERIC;
        return pair.combine(
                result,
                (first, second) -> calculate(name, values.number(first), values.number(second), result)
                        .map(number -> values.fit(number, result, Values.Place.NOWHERE)));
    }

    private Optional<BigDecimal> calculate(String name, BigDecimal first, BigDecimal second, Type result) {
        execution.charge(600);
        if (second.signum() == 0 && name.matches("[/%]")) {
            if (execution.isPostgres()) {
                throw SqlError.postgres("division by zero");
            }
            return Optional.empty();
        }
        return Optional.of(
                switch (name) {
                    case "+" -> first.add(second);
                    case "-" -> first.subtract(second);
                    case "*" -> first.multiply(second);
                    case "%" -> first.remainder(second);
                    default ->
                        switch (result.kind()) {
                            case INTEGER -> first.divideToIntegralValue(second);
                            case FLOAT -> first.divide(second, MathContext.DECIMAL128);
                            default -> divide(first, second, execution.dialect());
                        };
                });
    }

    /** In PostgreSQL, a literal in quotes takes the other side's type, and other types must go together. */
    private Pair matched(Expression expression) {
        Pair pair = new Pair(binder.bind(expression.operand(0)), binder.bind(expression.operand(1)));
        Type left = pair.left().type();
        Type right = pair.right().type();
        if ((left.isTime() || right.isTime()) && expression.name().matches("[-+]")) {
            throw execution.notSimulated("arithmetic on dates");
        } else if ((left.isEnum() && right.isNumber()) || (left.isNumber() && right.isEnum())) {
            throw execution.notSimulated("an ENUM as a number");
        } else if (!execution.isPostgres()) {
            return pair;
        } else if (!left.goesWith(right)) {
            throw noOperator(expression, expression.name(), pair);
        }
        return new Pair(
                left.kind() == Type.Kind.UNKNOWN
                        ? binder.convert(expression.operand(0), pair.left(), right.unbounded())
                        : pair.left(),
                right.kind() == Type.Kind.UNKNOWN
                        ? binder.convert(expression.operand(1), pair.right(), left.unbounded())
                        : pair.right());
    }

    private Formula asText(Expression expression) {
        return binder.convert(expression, binder.bind(expression), Type.TEXT);
    }

    private static SqlError noOperator(Expression expression, String name, Pair pair) {
        return SqlError.postgres(
                        "operator does not exist: "
                                + pair.left().type().unbounded().name() + " " + name + " "
                                + pair.right().type().unbounded().name(),
                        "HINT:  No operator matches the given name and argument types. You might need to add explicit type casts.")
                .at(expression.token());
    }
}
