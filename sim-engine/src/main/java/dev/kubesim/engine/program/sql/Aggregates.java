package dev.kubesim.engine.program.sql;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The functions of a group of rows. */
final class Aggregates {
    /** Where MySQL cuts a list short, unless it is told otherwise. */
    private static final int GROUP_CONCAT_LENGTH = 1024;

    private final Binder binder;
    private final Execution execution;
    private final Values values;

    Aggregates(Binder binder) {
        this.binder = binder;
        this.execution = binder.execution;
        this.values = execution.values();
    }

    static boolean has(String name, Dialect dialect) {
        return name.matches("count|sum|avg|min|max") || joins(name, dialect);
    }

    static boolean takes(Expression call, Dialect dialect) {
        return has(call.name(), dialect) && call.operands().size() == (joins(call.name(), dialect) ? 2 : 1);
    }

    private static boolean joins(String name, Dialect dialect) {
        return name.equals(dialect.isPostgres() ? "string_agg" : "group_concat");
    }

    Formula bind(Expression call) {
        Formula argument = binder.aggregated(call);
        Supplier<List<String>> all = () -> valuesOf(argument, !call.qualifier().isEmpty());
        Comparator<String> order = (first, second) -> values.compare(first, second, argument.type());
        if (call.name().matches("sum|avg")
                && execution.isPostgres()
                && !argument.type().isNumber()) {
            throw new Functions(binder).missing(call, List.of(argument));
        }
        Type total = argument.type().kind() == Type.Kind.FLOAT ? Type.DOUBLE : Type.NUMERIC;
        return switch (call.name()) {
            case "count" ->
                new Formula(
                        Type.BIGINT,
                        row -> Optional.of(Integer.toString(all.get().size())));
            case "string_agg", "group_concat" -> joined(call, argument, all);
            case "min" -> new Formula(argument.type(), row -> all.get().stream().min(order));
            case "max" -> new Formula(argument.type(), row -> all.get().stream().max(order));
            case "sum" ->
                new Formula(
                        argument.type().kind() == Type.Kind.INTEGER ? Type.BIGINT : total,
                        row -> sum(all.get()).map(sum -> values.fit(sum, total, Values.Place.NOWHERE)));
            default ->
                new Formula(total, row -> {
                    List<String> numbers = all.get();
                    Dialect precision = total.equals(Type.DOUBLE) ? Dialect.POSTGRES : execution.dialect();
                    return sum(numbers)
                            .map(sum -> values.fit(
                                    Operators.divide(sum, BigDecimal.valueOf(numbers.size()), precision),
                                    total,
                                    Values.Place.NOWHERE));
                });
        };
    }

    private Optional<BigDecimal> sum(List<String> numbers) {
        return numbers.stream().map(values::number).reduce(BigDecimal::add);
    }

    /** The servers find the distinct ones by sorting them. */
    private List<String> valuesOf(Formula argument, boolean isDistinct) {
        List<String> all =
                binder.group.stream().flatMap(row -> argument.of(row).stream()).toList();
        if (!isDistinct) {
            return all;
        }
        SortedSet<String> distinct = new TreeSet<>((first, second) -> values.compare(first, second, argument.type()));
        distinct.addAll(all);
        return List.copyOf(distinct);
    }

    private Formula joined(Expression call, Formula argument, Supplier<List<String>> all) {
        Expression separator = call.operand(1);
        if (separator.form() != Expression.Form.LITERAL) {
            throw execution.notSimulated("a separator that is no literal");
        } else if (!argument.type().isText()) {
            throw new Functions(binder).missing(call, List.of(argument, binder.bind(separator)));
        }
        return new Formula(Type.TEXT, row -> {
            List<String> parts = all.get();
            parts.forEach(part ->
                    execution.charge(40L * (part.length() + separator.name().length())));
            String text = String.join(separator.name(), parts);
            if (execution.dialect() == Dialect.MYSQL && text.length() > GROUP_CONCAT_LENGTH) {
                throw execution.notSimulated("a GROUP_CONCAT of more than " + GROUP_CONCAT_LENGTH + " characters");
            }
            return parts.isEmpty() ? Optional.empty() : Optional.of(text);
        });
    }
}
