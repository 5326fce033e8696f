package dev.kubesim.engine.shell.utility.awk;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The forms that a parsed program takes. */
record Code(
        List<Statement> begin,
        List<Rule> rules,
        List<Statement> end,
        Map<String, Routine> functions,
        boolean readsAhead,
        boolean runsCommands) {
    interface Expression {
        Value evaluate(Evaluator awk);
    }

    interface Statement {
        Outcome execute(Evaluator awk);
    }

    enum Outcome {
        NORMAL,
        BREAK,
        CONTINUE,
        RETURN
    }

    /** Somewhere to store a value. Its subscripts have been worked out, once. */
    record Place(Supplier<Value> reader, Consumer<Value> writer) {}

    interface Assignable extends Expression {
        Place locate(Evaluator awk);

        @Override
        default Value evaluate(Evaluator awk) {
            return locate(awk).reader().get();
        }
    }

    record Name(String name) implements Assignable {
        @Override
        public Place locate(Evaluator awk) {
            return new Place(() -> awk.get(name), value -> awk.set(name, value));
        }
    }

    /** On its own, a regular expression is a test of the record. */
    record Pattern(String source) implements Expression {
        @Override
        public Value evaluate(Evaluator awk) {
            return Value.of(awk.regex(this).isFoundIn(awk.record().text()));
        }
    }

    /** Expressions in parentheses: the arguments of {@code print}, or the subscripts before {@code in}. */
    record Grouped(List<Expression> items) implements Expression {
        @Override
        public Value evaluate(Evaluator awk) {
            return items.size() == 1 ? awk.evaluate(items.get(0)) : Value.of(awk.key(items));
        }
    }

    record Rule(@Nullable Expression pattern, @Nullable Expression rangeEnd, Statement action) {}

    record Routine(List<String> parameters, Statement body) {}
}
