package dev.kubesim.engine.program.helm.run;

import com.google.common.base.Throwables;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Optional;
import java.util.function.Supplier;

/** An error in helm's words. It is the same whether it has just happened or is recalled by {@link HelmSteps}. */
public final class HelmFailure extends BadInputException {
    public enum Cause {
        ERROR,
        /** The detail is the notice. */
        NOT_SIMULATED,
        CANCELLED,
        /** The detail is what was rendered before the error. */
        RENDERING
    }

    private final Cause cause;
    private final String detail;

    public HelmFailure(Cause cause, String message, String detail) {
        super(message);
        this.cause = cause;
        this.detail = detail;
    }

    public static HelmFailure of(RuntimeException error) {
        if (error instanceof HelmFailure failure) {
            return failure;
        }
        String message = String.valueOf(error.getMessage());
        for (Throwable link : Throwables.getCausalChain(error)) {
            if (link instanceof NotSimulatedException) {
                return new HelmFailure(Cause.NOT_SIMULATED, message, String.valueOf(link.getMessage()));
            }
        }
        return new HelmFailure(Cause.ERROR, message, "");
    }

    /** Puts words before the error of an action, as Go does. A cancellation goes past all that was under way. */
    public static <T> T explaining(String words, Supplier<T> action) {
        try {
            return action.get();
        } catch (BadInputException | ApiException error) {
            HelmFailure failure = of(error);
            throw failure.is(Cause.CANCELLED) ? failure : failure.after(words);
        }
    }

    public static void explain(String words, Runnable action) {
        explaining(words, () -> {
            action.run();
            return true;
        });
    }

    /** The error of an action, if it has one. */
    public static Optional<HelmFailure> attempt(Runnable action) {
        try {
            action.run();
            return Optional.empty();
        } catch (BadInputException | ApiException error) {
            return Optional.of(of(error));
        }
    }

    public HelmFailure after(String words) {
        return new HelmFailure(settled().cause, words + ": " + message(), detail);
    }

    /** A cancellation that has been dealt with is an error like any other. */
    public HelmFailure settled() {
        return is(Cause.CANCELLED) ? new HelmFailure(Cause.ERROR, message(), detail) : this;
    }

    public boolean is(Cause other) {
        return cause == other;
    }

    public String message() {
        return String.valueOf(getMessage());
    }

    public String detail() {
        return detail;
    }

    StepResult.Failed toResult() {
        return new StepResult.Failed(cause, message(), detail);
    }
}
