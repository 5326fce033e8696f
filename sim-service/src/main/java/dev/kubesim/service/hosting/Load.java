package dev.kubesim.service.hosting;

/** How much a simulation has worked lately: the sum of its slices, each of which fades by half every second. */
final class Load {
    private static final double HALF_LIFE_NANOS = 1e9;
    private static final double HEAVY_NANOS = 300e6;

    /** One that works all the time has a load of 1.44 s, and so lets newcomers pass for 144 ms. */
    private static final int LOAD_PER_DELAY = 10;

    private volatile double nanos;
    private volatile long atNanos;

    void add(long startNanos, long endNanos) {
        nanos = at(endNanos) + (double) (endNanos - startNanos);
        atNanos = endNanos;
    }

    boolean isHeavy(long nowNanos) {
        return at(nowNanos) > HEAVY_NANOS;
    }

    /** A short burst goes before those that have long been busy, and yet nobody waits for ever. */
    long rank(long nowNanos) {
        return nowNanos + (long) (at(nowNanos) / LOAD_PER_DELAY);
    }

    private double at(long nowNanos) {
        return nanos * Math.pow(0.5, (double) (nowNanos - atNanos) / HALF_LIFE_NANOS);
    }
}
