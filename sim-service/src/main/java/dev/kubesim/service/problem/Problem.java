package dev.kubesim.service.problem;

import static java.util.Objects.requireNonNull;

/** A refusal whose message is meant for the caller. It is plain data: a status and a cause. */
public final class Problem extends RuntimeException {
    private static final String UNCERTAIN = "; this call may or may not have taken effect";

    private final int status;

    public Problem(int status, String detail) {
        super(detail, null, false, false);
        this.status = status;
    }

    public static Problem badRequest(String detail) {
        return new Problem(400, detail);
    }

    public static Problem unauthorized(String detail) {
        return new Problem(401, detail);
    }

    public static Problem forbidden(String detail) {
        return new Problem(403, detail);
    }

    public static Problem notFound(String what, Object name) {
        return new Problem(404, what + " \"" + name + "\" not found");
    }

    public static Problem conflict(String detail) {
        return new Problem(409, detail);
    }

    public static Problem nameInUse(String what, String name) {
        return conflict("name: a " + what + " named \"" + name + "\" already exists");
    }

    public static Problem tooManyRequests(String detail) {
        return new Problem(429, detail);
    }

    public static Problem unavailable(String detail) {
        return new Problem(503, detail);
    }

    /** Ends a call that had already begun. */
    public static Problem cutOff(String cause) {
        return unavailable(cause + UNCERTAIN);
    }

    /** It stands in for the error, which Reactor takes for fatal, leaving the caller to wait for ever. */
    public static Problem outOfMemory() {
        return cutOff("the service ran short of memory");
    }

    /** The same refusal, for a call that had already begun. */
    public Problem midway() {
        return mayHaveTakenEffect() ? this : new Problem(status, detail() + UNCERTAIN);
    }

    public boolean mayHaveTakenEffect() {
        return detail().endsWith(UNCERTAIN);
    }

    public int status() {
        return status;
    }

    public String detail() {
        return requireNonNull(getMessage());
    }

    /** Whether the same call may succeed in a moment. */
    public boolean isTransient() {
        return status == 429 || status == 503;
    }
}
