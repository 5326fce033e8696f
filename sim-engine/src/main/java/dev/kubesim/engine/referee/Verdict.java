package dev.kubesim.engine.referee;

import dev.kubesim.engine.scenario.Progress;
import org.jspecify.annotations.Nullable;

/** @param failure null if the check holds */
record Verdict(@Nullable Failure failure, Progress.Trial trial) {
    static final Verdict HOLDS = new Verdict(null, Progress.Trial.NONE);

    static Verdict fails(Failure failure) {
        return new Verdict(failure, Progress.Trial.NONE);
    }

    boolean holds() {
        return failure == null;
    }
}
