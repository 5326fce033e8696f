package dev.kubesim.engine.verify.mutation;

import dev.kubesim.engine.model.Kinds;
import java.util.stream.Stream;

/** Deletes a budget, a policy or a quota that the lab came with, rather than work within it. */
final class RemoveGuard implements Mutations.Cheat {
    @Override
    public Stream<Mutant> in(LabObjects lab, Solution solution) {
        return lab.of(
                        Kinds.POD_DISRUPTION_BUDGET,
                        Kinds.NETWORK_POLICY,
                        Kinds.RESOURCE_QUOTA,
                        Kinds.LIMIT_RANGE,
                        Kinds.VALIDATING_ADMISSION_POLICY_BINDING)
                // Without one that the solution made, it is the solution less a step.
                .filter(guard -> !solution.wrote(guard)
                        || solution.before().named(guard.name()).isPresent())
                .map(guard -> new Mutant("remove-guard " + guard.name(), guard.kubectl("delete")));
    }
}
