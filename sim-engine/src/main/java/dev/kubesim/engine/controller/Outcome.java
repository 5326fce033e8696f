package dev.kubesim.engine.controller;

/** What a pass asks for next. */
public record Outcome(long requeueAtMillis) {
    private static final Outcome DONE = new Outcome(Long.MAX_VALUE);

    public static Outcome done() {
        return DONE;
    }

    public static Outcome requeueAt(long millis) {
        return new Outcome(millis);
    }

    public boolean isDone() {
        return requeueAtMillis == Long.MAX_VALUE;
    }

    /** Whichever asks to come back sooner. */
    public Outcome orSooner(Outcome other) {
        return requeueAtMillis <= other.requeueAtMillis ? this : other;
    }
}
