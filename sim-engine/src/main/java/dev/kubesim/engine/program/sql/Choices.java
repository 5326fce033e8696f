package dev.kubesim.engine.program.sql;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** CASE, IF and NULLIF. */
record Choices(Binder binder) {
    static boolean has(String name, Dialect dialect) {
        return name.equals("nullif") || (name.equals("if") && !dialect.isPostgres());
    }

    Formula bind(Expression call) {
        boolean isIf = call.name().equals("if");
        if (call.operands().size() != (isIf ? 3 : 2)) {
            throw binder.execution.notSimulated("the function " + call.name() + " with these arguments");
        }
        return firstThatHolds(
                isIf
                        ? call.operands()
                        : List.of(
                                Expression.operator(call.token(), "=", call.operand(0), call.operand(1)),
                                Expression.leaf(Expression.Form.NULL, call.token(), ""),
                                call.operand(0)));
    }

    /** @param operands each condition and its result, and then the result for all else */
    Formula firstThatHolds(List<Expression> operands) {
        List<Formula> conditions = new ArrayList<>();
        List<Expression> written = new ArrayList<>();
        for (List<Expression> branch : Lists.partition(operands, 2)) {
            if (branch.size() == 2) {
                conditions.add(binder.condition(branch.get(0), "CASE/WHEN"));
            }
            written.add(Iterables.getLast(branch));
        }
        List<Formula> bound = written.stream().map(binder::bind).toList();
        Type type = commonType(written, bound);
        List<Formula> results = IntStream.range(0, bound.size())
                .mapToObj(index -> binder.execution.isPostgres()
                        ? binder.convert(written.get(index), bound.get(index), type)
                        : binder.execution.dialect() == Dialect.MARIADB
                                ? padded(bound.get(index), type, written, bound)
                                : bound.get(index))
                .toList();
        Values values = binder.execution.values();
        return new Formula(type, row -> {
            int chosen = Iterables.indexOf(
                    conditions,
                    condition -> condition.of(row).filter(values::isTrue).isPresent());
            return results.get(chosen < 0 ? conditions.size() : chosen).of(row);
        });
    }

    /** With the most decimals that a column or a literal among the branches has, as in MariaDB and in MySQL's IFNULL. */
    Formula padded(Formula result, Type type, List<Expression> written, List<Formula> bound) {
        if (type.kind() != Type.Kind.DECIMAL) {
            return result;
        }
        Values values = binder.execution.values();
        binder.execution.charge(200L * bound.size());
        int scale = IntStream.range(0, bound.size())
                .map(index -> written.get(index).form() == Expression.Form.LITERAL
                        ? values.number(written.get(index).name()).scale()
                        : bound.get(index).type().scale())
                .max()
                .orElse(0);
        return result.map(Type.NUMERIC, value -> {
            BigDecimal number = values.number(value);
            return number.setScale(Math.max(scale, number.scale()), RoundingMode.UNNECESSARY)
                    .toPlainString();
        });
    }

    private Type commonType(List<Expression> written, List<Formula> results) {
        boolean isPostgres = binder.execution.isPostgres();
        Type common = Type.UNKNOWN;
        for (int index = 0; index < results.size(); index++) {
            Type type = results.get(index).type();
            if (written.get(index).form() == Expression.Form.NULL || (isPostgres && type.kind() == Type.Kind.UNKNOWN)) {
                continue;
            }
            Type next = type.isText() ? Type.TEXT : type.kind() == Type.Kind.DECIMAL ? Type.NUMERIC : type;
            if (!common.goesWith(next) && isPostgres) {
                throw binder.execution.notSimulated("a choice between values of different types");
            } else if (!common.goesWith(next)) {
                return Type.TEXT;
            } else if (common.kind() == Type.Kind.UNKNOWN
                    || next.kind().compareTo(common.kind()) > 0
                    || (next.kind() == common.kind() && next.size() > common.size())) {
                common = next;
            }
        }
        return common.kind() == Type.Kind.UNKNOWN ? Type.TEXT : common;
    }
}
