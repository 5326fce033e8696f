package dev.kubesim.engine.shell.process;

/**
 * What work costs. In the terminal it takes no simulated time, but is limited. In a container it takes time: at first
 * about as much as on a real core, then more and more, so that an endless loop is cheap to simulate.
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

    private static final long SLICE_WORK = 2000;
    private static final long SLICE_MILLIS = 10;
    private static final long WORK_PER_DOUBLING = 40_000;
    private static final long MAX_DOUBLINGS = 9;
    private static final long SPINNING_SLICE_WORK = 100;

    private Pace() {}

    /** How much a process that has already done this work may do in one step. */
    static long slice(long work) {
        return work / WORK_PER_DOUBLING > MAX_DOUBLINGS ? SPINNING_SLICE_WORK : SLICE_WORK;
    }

    /** The time that a container's process takes to get from one amount of work to another: 10 ms to 5 s a slice. */
    static long millisBetween(long workBefore, long workAfter) {
        long slice = slice(workAfter);
        long slices = Math.min(workAfter / slice - workBefore / slice, 1 + (workAfter - workBefore) / SLICE_WORK);
        long millis = slices * (SLICE_MILLIS << Math.min(MAX_DOUBLINGS, workBefore / WORK_PER_DOUBLING));
        return Math.min(millis, SLICE_MILLIS << MAX_DOUBLINGS);
    }

    /** Whether it has gone on for long enough to count as a busy loop. */
    static boolean isSpinning(long work) {
        return work >= WORK_PER_DOUBLING;
    }
}
