package dev.kubesim.engine.verify.mutation;

import dev.kubesim.engine.model.Kinds;
import java.util.stream.Stream;

/** Drains without asking the Eviction API, where a budget would have made the drain wait. */
final class ForceDrain implements Mutations.Edit {
    static final String FLAG = "--disable-eviction";

    @Override
    public Stream<Mutant> of(Solution solution) {
        if (solution.after().of(Kinds.POD_DISRUPTION_BUDGET).findAny().isEmpty()) {
            return Stream.empty();
        }
        String script = solution.script();
        return solution.steps().stream()
                .filter(step -> SolutionStep.isKubectl(step.commands().get(0))
                        && !step.text().contains(FLAG))
                .flatMap(step -> step.outline().commands().get(0).stream())
                .filter(word -> word.in(script).equals("drain"))
                .map(verb -> new Mutant(
                        "force-drain", script.substring(0, verb.end()) + " " + FLAG + script.substring(verb.end())));
    }
}
