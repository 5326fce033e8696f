package dev.kubesim.engine.program.sql;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** An expression whose names and types have been checked. */
record Formula(Type type, Function<Row, Optional<String>> function) {
    static Formula constant(Type type, Optional<String> value) {
        return new Formula(type, row -> value);
    }

    Optional<String> of(Row row) {
        return function.apply(row);
    }

    Formula map(Type result, UnaryOperator<String> change) {
        return new Formula(result, row -> of(row).map(change));
    }
}
