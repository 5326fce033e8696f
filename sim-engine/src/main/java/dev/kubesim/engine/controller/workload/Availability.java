package dev.kubesim.engine.controller.workload;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Workload;
import java.util.Collection;

/** Tells which Pods have been ready for a workload's minReadySeconds. */
public record Availability(int minReadySeconds, long nowMillis) {
    public static Availability of(Workload workload, Api api) {
        return new Availability(workload.minReadySeconds(), api.now());
    }

    public boolean includes(Pod pod) {
        return pod.isReady() && (minReadySeconds == 0 || availableAt(pod) <= nowMillis);
    }

    /** Passing minReadySeconds changes no object, so no watch would wake the controller for it. */
    public Outcome nextChange(Collection<Pod> pods) {
        if (minReadySeconds == 0) {
            return Outcome.done();
        }
        return pods.stream()
                .filter(pod -> pod.isReady() && !includes(pod))
                .map(pod -> Outcome.requeueAt(availableAt(pod)))
                .reduce(Outcome.done(), Outcome::orSooner);
    }

    static long readySince(Pod pod) {
        return pod.condition("Ready")
                .filter(Condition::isTrue)
                .map(Condition::lastTransitionMillis)
                .orElse(0L);
    }

    private long availableAt(Pod pod) {
        return readySince(pod) + minReadySeconds * 1000L;
    }
}
