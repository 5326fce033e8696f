package dev.kubesim.engine.program.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Supplier;

/** A SELECT as a value, after IN or after EXISTS. It may not depend on the row around it, so it runs at most once. */
record Subqueries(Binder binder) {
    Formula bind(Expression expression) {
        Execution execution = binder.execution;
        Values values = execution.values();
        Select.Plan plan = requireNonNull(expression.query()).plan(binder);
        Supplier<List<Row>> rows = Suppliers.memoize(plan.rows()::get);
        boolean isTest = expression.name().equals("in");
        if (expression.name().equals("exists")) {
            return new Formula(
                    values.truthType(), row -> values.truth(!rows.get().isEmpty()));
        } else if (plan.projection().items.size() != 1) {
            throw execution
                    .error(Problem.SUBQUERY_COLUMNS, isTest ? "has too many columns" : "must return only one column")
                    .at(expression.token());
        }
        Type type = plan.projection().formulas.get(0).type();
        return isTest
                ? new Operators(binder).among(expression, type, rows)
                : new Formula(type, row -> {
                    if (rows.get().size() > 1) {
                        throw execution.error(Problem.SUBQUERY_ROWS);
                    }
                    return rows.get().stream().findFirst().flatMap(only -> only.cell(0));
                });
    }
}
