package dev.kubesim.engine.shell.utility.query;

import dev.kubesim.engine.shell.utility.query.Filter.Item;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The variables and functions that an expression can see: one binding, and the scope around it. */
record Scope(Values values, @Nullable Scope outer, String name, Object meaning) {
    /** A function with the scope that it was written in. A definition also sees itself; an argument does not. */
    record Closure(List<String> parameters, Filter body, Scope home, boolean isDefinition) {}

    /** Ends a search early. */
    private static final class Enough extends RuntimeException {
        Enough() {
            super(null, null, false, false);
        }
    }

    static Scope root(Values values) {
        values.context().charge(100 + 50L * values.context().environment().size());
        return new Scope(
                values,
                null,
                "$ENV",
                new Values.Fields(new LinkedHashMap<>(values.context().environment()), null));
    }

    /** Keeps the variables that the program itself has set up, and hides the user's functions. */
    Scope withoutFunctions() {
        Scope kept = this;
        for (Scope scope = this; scope.outer != null; scope = scope.outer) {
            values.context().spendOnBytes(1);
            values.context().charge(4);
            kept = scope.meaning instanceof Closure ? scope.outer : kept;
        }
        return kept;
    }

    Scope bind(String newName, Object newMeaning) {
        return new Scope(values, this, newName, newMeaning);
    }

    /** The scope whose own binding has that name. */
    Optional<Scope> find(String wanted) {
        Scope scope = this;
        while (scope != null && !scope.name.equals(wanted)) {
            values.context().spendOnBytes(1);
            values.context().charge(5 + wanted.length() / 8);
            scope = scope.outer;
        }
        return Optional.ofNullable(scope);
    }

    void run(Filter filter, Item input, Consumer<Item> out) {
        values.enter();
        try {
            filter.apply(this, input, out);
        } finally {
            values.leave();
        }
    }

    void each(Filter filter, Item input, Consumer<Object> out) {
        run(filter, input, item -> out.accept(item.value()));
    }

    List<Object> all(Filter filter, Object input) {
        List<Object> results = new ArrayList<>();
        each(filter, Item.root(input), results::add);
        return results;
    }

    List<List<Object>> paths(Filter filter, Object input) {
        List<List<Object>> paths = new ArrayList<>();
        run(filter, Item.root(input), item -> {
            List<Object> path = item.path();
            values.context().charge(50 + 10L * path.size());
            paths.add(path);
        });
        return paths;
    }

    List<Item> first(long count, Filter filter, Item input) {
        List<Item> results = new ArrayList<>();
        Enough enough = new Enough();
        try {
            run(filter, input, item -> {
                if (results.size() < count) {
                    results.add(item);
                }
                if (results.size() >= count) {
                    values.context().charge(Values.THROW_NANOS);
                    throw enough;
                }
            });
        } catch (Enough e) {
            // Results are gathered and not passed on, so this can only be the one thrown above.
        }
        return results;
    }
}
