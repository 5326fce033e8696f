package dev.kubesim.engine.controller.job;

import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import java.util.BitSet;
import java.util.Optional;

/** A Job's score. A finalizer keeps each Pod until it has been counted here, so none is missed or counted twice. */
final class Tally {
    private final Job job;
    private final Failures failures;
    private final BitSet completedIndexes;
    private final BitSet failedIndexes;
    private int succeeded;
    private int failed;
    private Optional<String> fatalFailure = Optional.empty();

    Tally(Job job, Failures failures) {
        this.job = job;
        this.failures = failures;
        int completions = Indexes.countOf(job);
        this.completedIndexes = Indexes.parse(job.status().string("completedIndexes"), completions);
        this.failedIndexes = Indexes.parse(job.status().string("failedIndexes"), completions);
        this.succeeded = job.status().integer("succeeded");
        this.failed = job.status().integer("failed");
    }

    void countSuccess(Pod pod) {
        int index = JobPods.indexOf(pod);
        succeeded++;
        failures.clear(index);
        if (isIndex(index) && !failedIndexes.get(index)) {
            completedIndexes.set(index);
        }
    }

    /** Returns what follows from it, in words. */
    String countFailure(Pod pod, long nowMillis) {
        int index = JobPods.indexOf(pod);
        FailurePolicy.Match match = FailurePolicy.judge(job, pod);
        boolean ignored = match.action().equals("Ignore");
        failures.add(index, ignored, JobPods.endedAt(pod).orElse(nowMillis));
        failed += ignored ? 0 : 1;
        if (match.action().equals("FailJob")) {
            fatalFailure = fatalFailure.or(() -> Optional.of(match.message()));
        } else if (isIndex(index)
                && !completedIndexes.get(index)
                && (match.action().equals("FailIndex")
                        || failures.at(index).counted()
                                > job.spec().integer("backoffLimitPerIndex", Integer.MAX_VALUE))) {
            failedIndexes.set(index);
            return "index " + index + " is not tried again";
        }
        return match.message().isEmpty()
                ? "any retry waits " + failures.at(index).backOffMillis() / 1000 + " s"
                : match.message();
    }

    /** A Pod that is stopped because the Job has failed. */
    void countAbandoned() {
        failed++;
    }

    boolean isIndex(int index) {
        return job.isIndexed() && index >= 0 && index < Indexes.countOf(job);
    }

    int succeeded() {
        return job.isIndexed() ? completedIndexes.cardinality() : succeeded;
    }

    int failed() {
        return failed;
    }

    int failedIndexCount() {
        return failedIndexes.cardinality();
    }

    /** Whether a rule of the successPolicy is met. */
    boolean hasSucceeded(JsonObject successRule) {
        if (!successRule.has("succeededIndexes")) {
            return succeeded() >= successRule.integer("succeededCount");
        }
        BitSet named = Indexes.parse(successRule.string("succeededIndexes"), Indexes.countOf(job));
        int needed = successRule.integer("succeededCount", named.cardinality());
        named.and(completedIndexes);
        return needed > 0 && named.cardinality() >= needed;
    }

    /** The message of the podFailurePolicy rule that fails the whole Job. */
    Optional<String> fatalFailure() {
        return fatalFailure;
    }

    /** A new set of the indexes that need no more Pods. */
    BitSet settledIndexes() {
        BitSet settled = new BitSet();
        settled.or(completedIndexes);
        settled.or(failedIndexes);
        return settled;
    }

    JsonObject writtenIn(JsonObject status) {
        return status.withUnlessEmpty("succeeded", succeeded())
                .withUnlessEmpty("failed", failed)
                .withUnlessEmpty("completedIndexes", Indexes.format(completedIndexes))
                .with("failedIndexes", job.spec().has("backoffLimitPerIndex") ? Indexes.format(failedIndexes) : null)
                .with("uncountedTerminatedPods", JsonObject.EMPTY);
    }
}
