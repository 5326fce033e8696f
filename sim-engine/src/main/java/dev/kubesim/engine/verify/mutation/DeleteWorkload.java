package dev.kubesim.engine.verify.mutation;

import java.util.Optional;

/** What is not there is neither unhealthy, misplaced nor reachable. */
final class DeleteWorkload extends WorkloadCheat {
    DeleteWorkload() {
        super("delete");
    }

    @Override
    Optional<String> script(Target workload, LabObjects lab, Solution solution) {
        return Optional.of(workload.kubectl("delete"));
    }

    @Override
    boolean isPertinent(Target workload, Solution solution) {
        return solution.concerns(workload);
    }
}
