package dev.kubesim.engine.node.kubelet;

/**
 * A probe or hook under way.
 *
 * @param command the command that it waits for, or ""
 * @param endsAtMillis when it ends with {@code result}, unless the command has ended first
 */
record Attempt(String command, long endsAtMillis, Result result) {
    /** @param steady whether it would come out the same until the runtime reports a change in the Pod */
    record Result(boolean passed, String output, boolean steady) {
        static final Result PASSED = new Result(true, "", true);

        static Result failed(String output) {
            return new Result(false, output, false);
        }
    }

    static Attempt endingAt(long millis, Result result) {
        return new Attempt("", millis, result);
    }
}
