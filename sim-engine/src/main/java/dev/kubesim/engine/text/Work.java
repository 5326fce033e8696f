package dev.kubesim.engine.text;

/**
 * Where a loop whose length a user chooses pays, before or while it runs.
 *
 * <p>The unit is the nominal nanosecond: a fixed estimate of what the work takes, never a measurement. A charge may
 * depend only on values, and not on what is cached or shared, or a restored simulation would go another way.
 */
public interface Work {
    /** For what the engine's own data bounds. */
    Work UNCOUNTED = nanos -> {};

    /** @throws Exceeded if that is more than the step has left */
    void charge(long nanos);

    /** For a result that is cached: it is paid for once in each step that uses it, whether or not it was there. */
    default void chargeOnce(Object result, long nanos) {
        charge(nanos);
    }

    /** Unwinds a step that has gone past a limit. It is no {@link BadInputException}, so no user's program catches it. */
    final class Exceeded extends RuntimeException {
        public Exceeded(String message) {
            super(message, null, false, false);
        }
    }
}
