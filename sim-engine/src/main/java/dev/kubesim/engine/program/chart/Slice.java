package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.text.Work;

/** Counts what one step has been charged, so that long work can stop in good time and go on in the next. */
final class Slice implements Work {
    /** Each further piece of work then still has most of a step to itself. */
    private static final long NANOS = 20_000_000;

    /** Templates run on for longer, since each step that runs some has to parse them all. */
    private static final long LONG_NANOS = 80_000_000;

    private final Work work;
    private long charged;

    Slice(Work work) {
        this.work = work;
    }

    @Override
    public void charge(long nanos) {
        charged += nanos;
        work.charge(nanos);
    }

    @Override
    public void chargeOnce(Object result, long nanos) {
        work.chargeOnce(result, nanos);
    }

    boolean isLong() {
        return charged > LONG_NANOS;
    }

    boolean isSpent() {
        return charged > NANOS;
    }
}
