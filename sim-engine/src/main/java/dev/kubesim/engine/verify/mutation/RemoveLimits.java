package dev.kubesim.engine.verify.mutation;

import java.util.List;
import java.util.Optional;

/** A container without limits is never killed for its memory, and one without requests fits anywhere. */
final class RemoveLimits extends WorkloadCheat {
    RemoveLimits() {
        super("remove-limits");
    }

    @Override
    Optional<String> script(Target workload, LabObjects lab, Solution solution) {
        return removing(workload, List.of("resources/limits", "resources/requests"));
    }

    @Override
    boolean isPertinent(Target workload, Solution solution) {
        return solution.changed(
                workload,
                version -> version.containers().stream()
                        .map(container -> container.json().get("resources"))
                        .toList());
    }
}
