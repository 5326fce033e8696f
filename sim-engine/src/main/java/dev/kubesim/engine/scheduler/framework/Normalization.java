package dev.kubesim.engine.scheduler.framework;

/** How a plugin's raw scores become scores from 0 to 100. */
public enum Normalization {
    /** They already are. */
    NONE,
    /** 0, 20 and 80 become 0, 25 and 100. */
    HIGHER_IS_BETTER,
    /** 0, 1 and 2 become 100, 50 and 0. */
    LOWER_IS_BETTER,
    /** -50, 0 and 50 become 0, 50 and 100. */
    BETWEEN_EXTREMES,
    /** 2, 3 and 4 become 100, 75 and 50: the lowest always gets 100. */
    MIRRORED;

    public static final int MAX_SCORE = 100;

    /** A raw score that takes no part, and becomes 0. */
    public static final long IGNORED = Long.MIN_VALUE;

    public long[] apply(long[] raw) {
        if (this == NONE) {
            return raw;
        }
        long lowest = Long.MAX_VALUE;
        long highest = Long.MIN_VALUE;
        for (long score : raw) {
            if (score != IGNORED) {
                lowest = Math.min(lowest, score);
                highest = Math.max(highest, score);
            }
        }
        long[] normalized = new long[raw.length];
        for (int index = 0; index < raw.length; index++) {
            normalized[index] = raw[index] == IGNORED ? 0 : scale(raw[index], lowest, highest);
        }
        return normalized;
    }

    private long scale(long score, long lowest, long highest) {
        return switch (this) {
            case NONE -> score;
            case HIGHER_IS_BETTER -> highest == 0 ? 0 : MAX_SCORE * score / highest;
            case LOWER_IS_BETTER -> highest == 0 ? MAX_SCORE : MAX_SCORE - MAX_SCORE * score / highest;
            case BETWEEN_EXTREMES ->
                highest == lowest ? 0 : (long) (MAX_SCORE * ((double) (score - lowest) / (double) (highest - lowest)));
            case MIRRORED -> highest == 0 ? MAX_SCORE : MAX_SCORE * (highest + lowest - score) / highest;
        };
    }
}
