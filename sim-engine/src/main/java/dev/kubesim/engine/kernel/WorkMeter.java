package dev.kubesim.engine.kernel;

import dev.kubesim.engine.text.Work;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The one meter of a simulation's work. What can pause does so after a slice; what cannot is stopped at a limit. It
 * is no part of the state: only what is charged within one step, or one read, ever counts.
 */
public final class WorkMeter implements Work {
    /** After this much, a process that can pause does. */
    public static final long SLICE_NANOS = 5_000_000;

    /** The most that anything may do without a pause. */
    public static final long MAX_NANOS = 250_000_000;

    private static final long UNLIMITED = Long.MAX_VALUE;

    private final Set<Object> paidFor = new LinkedHashSet<>();
    private long charged;
    private long limit = UNLIMITED;
    private long limitedSince;
    private long stepSince;
    private int uninterrupted;

    WorkMeter() {}

    /** Only the difference between two readings means anything. */
    public long charged() {
        return charged;
    }

    /** Since the step began. */
    public long chargedInStep() {
        return charged - stepSince;
    }

    /** Also for a read, which is no step but must not count the last one's work as its own. */
    public void beginStep() {
        stepSince = charged;
    }

    /** It throws only within {@link #limited}. */
    @Override
    public void charge(long nanos) {
        long before = charged;
        note(nanos);
        if (charged > limit && uninterrupted == 0) {
            // What is refused is not done.
            charged = Math.max(before, limit + 1);
            throw new Exceeded("this takes more than the limit of " + (limit - limitedSince) / 1_000_000
                    + " million units of work in one go");
        }
    }

    /** Counts work that must not be cut short. It is the next charge that fails. */
    public void note(long nanos) {
        charged += Math.min(nanos, Integer.MAX_VALUE * 16L);
    }

    @Override
    public void chargeOnce(Object result, long nanos) {
        if (limit == UNLIMITED || paidFor.add(result)) {
            charge(nanos);
        }
    }

    /** Runs work that can safely be abandoned, within {@link #MAX_NANOS} or what is left of an enclosing limit. */
    public <T> T limited(Supplier<T> work) {
        return limited(MAX_NANOS, work);
    }

    /** With another limit. An enclosing one is raised to that, but not once for each call. */
    public <T> T limited(long nanos, Supplier<T> work) {
        if (limit != UNLIMITED) {
            limit = Math.max(limit, limitedSince + nanos);
            return work.get();
        }
        limitedSince = charged;
        limit = charged + nanos;
        try {
            return work.get();
        } finally {
            limit = UNLIMITED;
            paidFor.clear();
        }
    }

    /** Runs what must not be abandoned halfway, such as a write with all who listen to it. It is counted all the same. */
    public <T> T uninterrupted(Supplier<T> work) {
        uninterrupted++;
        try {
            return work.get();
        } finally {
            uninterrupted--;
        }
    }
}
