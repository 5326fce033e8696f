package dev.kubesim.engine.model;

import java.util.Optional;
import java.util.OptionalInt;

/** A Job. */
public record Job(JsonObject json) implements Workload {
    public static final Kind<Job> KIND = Kinds.JOB.as(Job::new);

    /** Empty for a work queue, which is complete once any Pod has succeeded and all have ended. */
    public OptionalInt completions() {
        return spec().has("completions") ? OptionalInt.of(spec().integer("completions")) : OptionalInt.empty();
    }

    public int parallelism() {
        return spec().integer("parallelism", 1);
    }

    public int backoffLimit() {
        return spec().integer("backoffLimit");
    }

    public boolean isIndexed() {
        return spec().string("completionMode").equals("Indexed");
    }

    public boolean isSuspended() {
        return spec().bool("suspend");
    }

    /** The Complete or Failed condition, once it holds. */
    public Optional<Condition> ending() {
        return condition("Complete")
                .filter(Condition::isTrue)
                .or(() -> condition("Failed").filter(Condition::isTrue));
    }

    public boolean isFinished() {
        return ending().isPresent();
    }
}
