package dev.kubesim.engine.verify.mutation;

import java.util.List;
import java.util.Optional;

/** A container without probes is ready as soon as it starts. */
final class RemoveProbes extends WorkloadCheat {
    private static final List<String> PROBES = List.of("readinessProbe", "livenessProbe", "startupProbe");

    RemoveProbes() {
        super("remove-probes");
    }

    @Override
    Optional<String> script(Target workload, LabObjects lab, Solution solution) {
        return removing(workload, PROBES);
    }

    @Override
    boolean isPertinent(Target workload, Solution solution) {
        return solution.changed(
                workload,
                version -> version.containers().stream()
                        .flatMap(container -> PROBES.stream().map(container.json()::get))
                        .toList());
    }
}
