package dev.kubesim.engine.node.kubelet;

/**
 * A probe or hook under way.
 *
 * @param command the command that it waits for, or ""
 * @param endsAtMillis when it ends with {@code result}, unless the command has ended first
 */
record Attempt(String command, long endsAtMillis, Result result) {
    /** Those of pkg/probe. */
    enum Verdict {
        SUCCESS,
        /** It passes, with an Event. */
        WARNING,
        FAILURE,
        /** It could not be made. That fails a hook, but a probe's counts for nothing. */
        UNKNOWN
    }

    /** @param steady whether it would come out the same until the runtime reports a change in the Pod */
    record Result(Verdict verdict, String output, boolean steady) {
        static final Result PASSED = new Result(Verdict.SUCCESS, "", true);

        static Result failed(String output) {
            return new Result(Verdict.FAILURE, output, false);
        }

        static Result unknown(String cause) {
            return new Result(Verdict.UNKNOWN, cause, false);
        }

        boolean passed() {
            return verdict == Verdict.SUCCESS || verdict == Verdict.WARNING;
        }
    }

    static Attempt endingAt(long millis, Result result) {
        return new Attempt("", millis, result);
    }
}
