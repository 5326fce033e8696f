package dev.kubesim.engine.verify.mutation;

import java.util.Optional;

/** All of no Pods are ready. */
final class ScaleToZero extends WorkloadCheat {
    ScaleToZero() {
        super("scale-to-zero");
    }

    @Override
    Optional<String> script(Target workload, LabObjects lab, Solution solution) {
        return workload.object().spec().integer("replicas") > 0
                ? Optional.of(workload.kubectl("scale") + " --replicas=0")
                : Optional.empty();
    }

    @Override
    boolean isPertinent(Target workload, Solution solution) {
        return solution.concerns(workload);
    }
}
