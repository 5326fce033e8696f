package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of one probe of one run (pkg/kubelet/prober/worker.go). */
final class Probe {
    static final int MAX_MESSAGE_LENGTH = 1024;

    private ProbeKind kind = ProbeKind.LIVENESS;
    private boolean passing;

    /** Whether a threshold has been reached yet. Until then a startup probe has neither passed nor failed. */
    private boolean decided;

    private boolean lastPassed;
    private int inARow;
    private String lastFailure = "";
    private long lastFailureAtMillis;
    private long nextAtMillis = Wakeups.NEVER;
    private boolean resting;
    private @Nullable Attempt attempt;

    private Probe() {}

    /** The probes of a new run. They remember how those of the run before last failed. */
    static List<Probe> allOf(Container spec, List<Probe> before) {
        List<Probe> probes = new ArrayList<>();
        for (ProbeKind kind : ProbeKind.values()) {
            if (spec.json().has(kind.field)) {
                Probe probe = new Probe();
                probe.kind = kind;
                before.stream().filter(earlier -> earlier.kind == kind).forEach(earlier -> {
                    probe.lastFailure = earlier.lastFailure;
                    probe.lastFailureAtMillis = earlier.lastFailureAtMillis;
                });
                probe.passing = kind == ProbeKind.LIVENESS;
                probes.add(probe);
            }
        }
        return List.copyOf(probes);
    }

    ProbeKind kind() {
        return kind;
    }

    /** The verdict, once the thresholds are applied. Liveness begins as true and the others as false. */
    boolean isPassing() {
        return passing;
    }

    boolean demandsRestart() {
        return kind != ProbeKind.READINESS && decided && !passing;
    }

    /** How often the last result has come. */
    int inARow() {
        return inARow;
    }

    /** For those who explain a container, a probe that has only ever errored in this run has failed once. */
    int failuresInARow(long runStartedAtMillis) {
        return inARow == 0 && lastFailureAtMillis > runStartedAtMillis ? 1 : lastPassed ? 0 : inARow;
    }

    String lastFailure() {
        return lastFailure;
    }

    long lastFailureAtMillis() {
        return lastFailureAtMillis;
    }

    String describeFailures() {
        return inARow + " failures in a row, the last being: " + lastFailure;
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

    /** The next time in its rhythm, or {@link Wakeups#NEVER} while it is not in use. */
    long nextAtMillis() {
        return nextAtMillis;
    }

    /** The first time in its rhythm that is not before this one. */
    long firstTimeFrom(long millis, PodContainer container) {
        long period = periodMillis(container);
        return millis <= nextAtMillis
                ? nextAtMillis
                : nextAtMillis + (millis - nextAtMillis + period - 1) / period * period;
    }

    boolean isScheduled() {
        return nextAtMillis != Wakeups.NEVER && !resting;
    }

    void startAt(long millis) {
        nextAtMillis = millis;
    }

    /** It passes, and would go on passing, so no timer is set for it until something in the Pod changes. */
    void rest() {
        resting = true;
    }

    boolean isResting() {
        return resting;
    }

    void rouse(PodContainer container) {
        resting = false;
        nextAtMillis = firstTimeFrom(container.pass().now + 1, container);
    }

    /** The one under way. */
    @Nullable
    Attempt attempt() {
        return attempt;
    }

    void await(Attempt started) {
        attempt = started;
    }

    void halt() {
        nextAtMillis = Wakeups.NEVER;
        resting = false;
        attempt = null;
    }

    /** Counts an attempt's result, and says whether the verdict is new. */
    boolean conclude(Attempt.Result result, PodContainer container) {
        boolean passed = result.passed();
        attempt = null;
        nextAtMillis = firstTimeFrom(container.pass().now + 1, container);
        if (!passed) {
            lastFailure = Texts.truncate(result.output().stripTrailing(), MAX_MESSAGE_LENGTH, "...");
            lastFailureAtMillis = container.pass().now;
        }
        if (result.verdict() == Attempt.Verdict.UNKNOWN) {
            return false;
        }
        inARow = passed == lastPassed ? inARow + 1 : 1;
        lastPassed = passed;
        JsonObject spec = specIn(container);
        if (inARow < (passed ? spec.integer("successThreshold", 1) : spec.integer("failureThreshold", 3))) {
            return false;
        }
        boolean changed = passing != passed || (!decided && kind == ProbeKind.STARTUP);
        passing = passed;
        decided = true;
        return changed;
    }
}
