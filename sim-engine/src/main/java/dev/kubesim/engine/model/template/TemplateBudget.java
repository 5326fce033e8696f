package dev.kubesim.engine.model.template;

import dev.kubesim.engine.text.Work;

/** What one run of templates has used, with its limits. Past one, the run ends with a {@link TemplateLimitException}. */
public final class TemplateBudget implements Work {
    /** The most actions, operands and turns of a loop. */
    static final int MAX_STEPS = 5_000_000;

    /** The most blocks, pipelines and templates within one another, which Java's stack has to hold. */
    static final int MAX_DEPTH = 500;

    private static final int BYTES_PER_ITEM = 8;
    private static final int BYTES_PER_ENTRY = 40;

    private final Work work;
    private final long maxBytes;
    private long bytes;
    private int steps;
    private int depth;

    /** @param maxBytes the most that it may print and build, whether or not it keeps it; a character counts as one */
    public TemplateBudget(Work work, long maxBytes) {
        this.work = work;
        this.maxBytes = maxBytes;
    }

    @Override
    public void charge(long nanos) {
        work.charge(nanos);
    }

    @Override
    public void chargeOnce(Object result, long nanos) {
        work.chargeOnce(result, nanos);
    }

    /** Before making a text whose length a user chooses. */
    public void allocate(long moreBytes) {
        checkRoomFor(moreBytes);
        bytes += moreBytes;
        work.charge(moreBytes);
    }

    /** For a function's result, which is counted when it returns. */
    public void checkRoomFor(long moreBytes) {
        if (moreBytes < 0 || moreBytes > maxBytes - bytes) {
            throw new TemplateLimitException("a run is limited to " + (maxBytes >> 20) + " MiB of text and values");
        }
    }

    public void allocateItems(long count) {
        allocate(Math.min(count, Integer.MAX_VALUE) * BYTES_PER_ITEM);
    }

    public void allocateEntries(long count) {
        allocate(Math.min(count, Integer.MAX_VALUE) * BYTES_PER_ENTRY);
    }

    public void append(StringBuilder out, String text) {
        allocate(text.length());
        out.append(text);
    }

    void step() {
        work.charge(30);
        if (++steps > MAX_STEPS) {
            throw new TemplateLimitException("a run is limited to " + MAX_STEPS + " steps");
        }
    }

    void descend() {
        if (++depth > MAX_DEPTH) {
            throw new TemplateLimitException("exceeded maximum template depth (" + MAX_DEPTH + ")");
        }
    }

    void ascend() {
        depth--;
    }
}
