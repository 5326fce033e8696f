package dev.kubesim.engine.verify.mutation;

import com.google.re2j.Pattern;
import java.util.stream.Stream;

/** Empties a selector, a rule or a constraint. It is then still there, and selects everything or demands nothing. */
final class EmptyBlock implements Mutations.Edit {
    private static final Pattern RESTRICTING = Pattern.compile(
            "(?i)(.*\\.)?(\\w*(selectors?|affinity|constraints|securityContext)|tolerations|resourceNames|limits|from|to)"
                    + "|(in|e)gress\\.ports");

    @Override
    public Stream<Mutant> of(Solution solution) {
        return solution.blocks()
                .filter(block -> RESTRICTING.matches(block.label()))
                .map(block -> solution.with("empty", block, ": " + block.text()));
    }
}
