package dev.kubesim.engine.kernel;

/** Bounds that hold for every simulation. A package keeps those that concern it alone. */
public final class Limits {
    /** The quota of a simulation that is given none. */
    public static final long DEFAULT_QUOTA_BYTES = 2L << 30;

    /** One advance of the clock: 30 days. */
    public static final long MAX_ADVANCE_MILLIS = 30L * 86_400_000;

    /** Passes over one key at one instant, after which a controller must let time move. */
    public static final int MAX_PASSES_PER_INSTANT = 200;

    private Limits() {}
}
