package dev.kubesim.engine.controller.job;

import dev.kubesim.engine.model.Job;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a Job's back-off must remember of failed Pods, which may be deleted at any time. */
final class Failures {
    /** DefaultJobPodFailureBackOff and MaxJobPodFailureBackOff in Kubernetes' source; its documentation says 6 minutes. */
    private static final long FIRST_MILLIS = 10_000;

    private static final long LONGEST_MILLIS = 600_000;

    /** Failures in a row. Those that a policy ignores still lengthen the wait. */
    record Streak(int counted, int ignored, long lastMillis) {
        static final Streak NONE = new Streak(0, 0, 0);

        Streak plus(boolean isIgnored, long atMillis) {
            return new Streak(
                    counted + (isIgnored ? 0 : 1), ignored + (isIgnored ? 1 : 0), Math.max(lastMillis, atMillis));
        }

        long backOffMillis() {
            int failures = counted + ignored;
            return failures == 0 ? 0 : Math.min(LONGEST_MILLIS, FIRST_MILLIS << Math.min(failures - 1, 10));
        }

        long retryAtMillis() {
            return lastMillis + backOffMillis();
        }
    }

    private final SortedMap<Integer, Streak> streaks = new TreeMap<>();
    private String jobUid = "";
    private boolean perIndex;

    static Failures of(Job job) {
        Failures failures = new Failures();
        failures.jobUid = job.uid();
        failures.perIndex = job.spec().has("backoffLimitPerIndex");
        return failures;
    }

    boolean belongTo(Job job) {
        return jobUid.equals(job.uid());
    }

    /** The index's own streak under backoffLimitPerIndex, and otherwise the whole Job's. */
    Streak at(int index) {
        return streaks.getOrDefault(slot(index), Streak.NONE);
    }

    void add(int index, boolean ignored, long atMillis) {
        streaks.put(slot(index), at(index).plus(ignored, atMillis));
    }

    void clear(int index) {
        streaks.remove(slot(index));
    }

    private int slot(int index) {
        return perIndex ? index : 0;
    }
}
