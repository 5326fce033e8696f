package dev.kubesim.engine.shell.process;

/**
 * What work costs. In the terminal it takes no simulated time, but is limited. In a container it takes about as long as on a
 * real core, up to a limit. Past that a process crawls, so that an endless loop is cheap to simulate.
 */
final class Pace {
    /** The most that one command may do without letting time pass. */
    static final long MAX_WORK = 3_000_000;

    static final String TOO_MUCH_WORK = "stopped after " + MAX_WORK / 1_000_000
            + " million instructions without a pause; a loop that waits for something needs a sleep";

    /** Work that is slower here than in the real program counts as no fewer instructions than this makes of it. */
    static final int NANOS_PER_UNIT = 4096;

    static final int BYTES_PER_UNIT = 64;
    static final int SPAWN_WORK = 10;

    /** A step of a program from outside the shell, such as kubectl, which does not count its own work. */
    static final int FOREIGN_STEP_WORK = 200;

    /** From here on a process counts as using a core. */
    static final long BUSY_WORK = 40_000;

    /** And from here on it crawls. */
    static final long CRAWLING_WORK = 10_000_000;

    private static final long SLICE_WORK = 2000;
    private static final long CRAWLING_SLICE_WORK = 100;

    /** Short commands get the longer time, since starting a real one takes most of theirs. */
    private static final long FIRST_SLICE_MILLIS = 10;

    private static final long SLICE_MILLIS = 2;
    private static final long CRAWLING_SLICE_MILLIS = 5120;

    private Pace() {}

    /** How much a process that has already done this work may do in one step. */
    static long slice(long work) {
        return work >= CRAWLING_WORK ? CRAWLING_SLICE_WORK : SLICE_WORK;
    }

    /** The time that a container's process takes to get from one amount of work to another. */
    static long millisBetween(long workBefore, long workAfter) {
        long slices = workAfter / slice(workBefore) - workBefore / slice(workBefore);
        if (workBefore >= CRAWLING_WORK) {
            return Math.min(1, slices) * CRAWLING_SLICE_MILLIS;
        }
        long firstSlices = Math.min(slices, Math.max(0, BUSY_WORK / SLICE_WORK - workBefore / SLICE_WORK));
        return firstSlices * FIRST_SLICE_MILLIS + (slices - firstSlices) * SLICE_MILLIS;
    }

    /** Whether it has gone on for long enough to count as a busy loop. */
    static boolean isSpinning(long work) {
        return work >= BUSY_WORK;
    }

    /** Whether it is busy at full speed, which is dear to simulate. */
    static boolean isHurried(long work) {
        return isSpinning(work) && work < CRAWLING_WORK;
    }
}
