package dev.kubesim.service.hosting;

/** Real nanoseconds since the service started. They are never negative, so they compare directly and have a maximum. */
final class RealTime {
    static final long NEVER = Long.MAX_VALUE;
    private static final long ORIGIN = System.nanoTime();

    private RealTime() {}

    static long now() {
        return System.nanoTime() - ORIGIN;
    }
}
