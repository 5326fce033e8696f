package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.node.runtime.ContainerCommands;
import java.util.Optional;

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

    /** Empty while it runs, and the pass is then asked to come back. */
    Optional<Result> poll(PodContainer container) {
        if (!command.isEmpty()) {
            Optional<ContainerCommands.Result> ended =
                    container.pass().fleet.runtime.commands().collect(command);
            if (ended.isPresent()) {
                return Optional.of(
                        new Result(ended.get().exitCode() == 0, ended.get().output(), false));
            }
        }
        if (!container.pass().hasReached(endsAtMillis)) {
            return Optional.empty();
        }
        cancel(container);
        return Optional.of(result);
    }

    void cancel(PodContainer container) {
        if (!command.isEmpty()) {
            container.pass().fleet.runtime.commands().cancel(command);
        }
    }
}
