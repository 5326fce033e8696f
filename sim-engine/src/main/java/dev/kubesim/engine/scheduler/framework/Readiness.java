package dev.kubesim.engine.scheduler.framework;

/** Whether a Pod that has been given a node may be bound to it. */
public record Readiness(State state, String message) {
    public static final Readiness READY = new Readiness(State.READY, "");

    /** How far the preparation has come. */
    public enum State {
        READY,
        WAITING,
        FAILED
    }

    /** The message is what the Pod is told if the wait times out. */
    public static Readiness waiting(String timeoutMessage) {
        return new Readiness(State.WAITING, timeoutMessage);
    }

    public static Readiness failed(String message) {
        return new Readiness(State.FAILED, message);
    }
}
