package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of one probe of one run (pkg/kubelet/prober/worker.go). */
final class Probe {
    static final long NEVER = Long.MAX_VALUE;

    ProbeKind kind = ProbeKind.LIVENESS;

    /** The verdict, once the thresholds are applied. Liveness begins as true and the others as false. */
    boolean passing;

    /** Whether a threshold has been reached yet. Until then a startup probe has neither passed nor failed. */
    boolean decided;

    boolean lastPassed;
    int inARow;
    String lastFailure = "";
    long lastFailureAtMillis;

    /** The next time in its rhythm, or {@link #NEVER} while it is not in use. */
    long nextAtMillis = NEVER;

    /** It passes, and would go on passing, so no timer is set for it until something in the Pod changes. */
    boolean resting;

    @Nullable
    Attempt attempt;

    static List<Probe> allOf(PodContainer container) {
        List<Probe> probes = new ArrayList<>();
        for (ProbeKind kind : ProbeKind.values()) {
            if (container.spec().json().has(kind.field)) {
                Probe probe = new Probe();
                probe.kind = kind;
                container.worker().probes.stream()
                        .filter(earlier -> earlier.kind == kind)
                        .forEach(earlier -> {
                            probe.lastFailure = earlier.lastFailure;
                            probe.lastFailureAtMillis = earlier.lastFailureAtMillis;
                        });
                probe.passing = kind == ProbeKind.LIVENESS;
                probes.add(probe);
            }
        }
        return List.copyOf(probes);
    }

    JsonObject specIn(PodContainer container) {
        return container.spec().json().object(kind.field);
    }

    String keyIn(PodContainer container) {
        return container.name() + "/" + kind.word();
    }

    long periodMillis(PodContainer container) {
        return Math.max(1, specIn(container).integer("periodSeconds", 10)) * 1000L;
    }

    /** The first time in its rhythm that is not before this one. */
    long firstTimeFrom(long millis, PodContainer container) {
        long period = periodMillis(container);
        return millis <= nextAtMillis
                ? nextAtMillis
                : nextAtMillis + (millis - nextAtMillis + period - 1) / period * period;
    }

    boolean demandsRestart() {
        return kind != ProbeKind.READINESS && decided && !passing;
    }

    void halt(PodContainer container) {
        if (attempt != null) {
            attempt.cancel(container);
        }
        nextAtMillis = NEVER;
        resting = false;
        attempt = null;
    }

    /** Counts a result, and says whether the verdict is new. */
    boolean count(boolean passed, JsonObject spec) {
        inARow = passed == lastPassed ? inARow + 1 : 1;
        lastPassed = passed;
        if (inARow < (passed ? spec.integer("successThreshold", 1) : spec.integer("failureThreshold", 3))) {
            return false;
        }
        boolean changed = passing != passed || (!decided && kind == ProbeKind.STARTUP);
        passing = passed;
        decided = true;
        return changed;
    }
}
