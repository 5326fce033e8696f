package dev.kubesim.service.threads;

/** Real nanoseconds since the service started. They are never negative, so they compare directly and have a maximum. */
public final class RealTime {
    public static final long NEVER = Long.MAX_VALUE;
    private static final long ORIGIN = System.nanoTime();

    private RealTime() {}

    public static long now() {
        return System.nanoTime() - ORIGIN;
    }
}
