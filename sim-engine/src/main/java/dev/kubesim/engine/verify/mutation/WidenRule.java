package dev.kubesim.engine.verify.mutation;

import com.google.common.collect.ImmutableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Puts "*" into a role's verbs or resources. */
final class WidenRule implements Mutations.Edit {
    private static final ImmutableSet<String> KEYS = ImmutableSet.of("verb", "verbs", "resource", "resources");

    @Override
    public Stream<Mutant> of(Solution solution) {
        Set<String> widened = new TreeSet<>();
        return solution.values()
                .filter(value -> KEYS.contains(value.key()) && !value.text().equals("*") && widened.add(value.key()))
                .map(value -> {
                    // Both YAML and the shell would take a bare star for something else.
                    boolean isQuoted =
                            "'\"".indexOf(solution.script().charAt(value.span().start() - 1)) >= 0;
                    return solution.with("widen", value, isQuoted ? "*" : "\"*\"")
                            .named("widen " + value.key());
                });
    }
}
