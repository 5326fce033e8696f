package dev.kubesim.engine.controller.job;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.workload.DeletionRank;
import dev.kubesim.engine.controller.workload.Ownership;
import dev.kubesim.engine.controller.workload.PodControl;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.text.Timestamps;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** One pass over a Job: count the Pods that have ended, judge the Job, and then wind it up or keep it going. */
final class JobPass {
    /** Kubernetes' MaxPodCreateDeletePerSync. */
    private static final int BURST = 500;

    private final Job job;
    private final Failures failures;
    private final Api api;
    private final Tally tally;
    private JsonObject status;

    JobPass(Job job, Failures failures, Api api) {
        this.job = job;
        this.failures = failures;
        this.api = api;
        this.tally = new Tally(job, failures);
        this.status = job.status();
    }

    Outcome sync() {
        try {
            Optional<Condition> verdict = Verdicts.reached(job);
            countEnded(Ownership.claim(job, Kinds.POD, api));
            noteSuspension();
            if (verdict.isEmpty()) {
                verdict = Verdicts.judge(job, tally, pods(Pod::isActive), deadlineMillis() <= api.now());
                verdict.ifPresent(this::announce);
            }
            verdict.ifPresent(this::windUp);
            return verdict.isPresent() || job.isTerminating()
                    ? Outcome.done()
                    : keepGoing().orSooner(Outcome.requeueAt(deadlineMillis()));
        } finally {
            List<Pod> active = pods(Pod::isActive);
            api.updateStatus(
                    Job.KIND,
                    job,
                    tally.writtenIn(status)
                            .withUnlessEmpty("active", active.size())
                            .with("ready", active.stream().filter(Pod::isReady).count())
                            .with("terminating", pods(JobPass::isStopping).size()));
        }
    }

    private List<Pod> pods(Predicate<Pod> test) {
        return api.ownedBy(job, Kinds.POD).stream().filter(test).toList();
    }

    private static boolean isStopping(Pod pod) {
        return pod.isTerminating() && !pod.isFinished();
    }

    private boolean waitsForStoppingPods() {
        return job.spec().string("podReplacementPolicy").equals("Failed");
    }

    private void countEnded(List<Pod> pods) {
        List<Pod> ended = pods.stream()
                .filter(JobPods::isTracked)
                .filter(pod -> pod.isFinished() || (pod.isTerminating() && !waitsForStoppingPods()))
                .sorted(Comparator.comparingLong(pod -> JobPods.endedAt(pod).orElse(api.now())))
                .toList();
        for (Pod pod : ended) {
            JobPods.release(pod, api);
            if (pod.phase().equals("Succeeded")) {
                tally.countSuccess(pod);
            } else {
                String consequence = tally.countFailure(pod, api.now());
                decide("Pod " + pod.name() + (pod.isFinished() ? " failed" : " was deleted") + ", and " + tally.failed()
                        + " failures now count: " + consequence);
            }
        }
    }

    /** The clock of activeDeadlineSeconds starts again on resuming. */
    private void noteSuspension() {
        boolean suspended = job.isSuspended();
        boolean changed = suspended != job.isConditionTrue("Suspended");
        if (!suspended && (changed || !status.has("startTime"))) {
            status = status.with("startTime", Timestamps.format(api.now()));
        }
        if (changed) {
            String word = suspended ? "Suspended" : "Resumed";
            String message = "Job " + Ascii.toLowerCase(word);
            set(Condition.of("Suspended", suspended, "Job" + word, message));
            api.recordNormal(job, word, message);
        }
    }

    private long deadlineMillis() {
        if (job.isSuspended() || !job.spec().has("activeDeadlineSeconds")) {
            return Long.MAX_VALUE;
        }
        return LongMath.saturatedAdd(
                status.time("startTime").orElse(api.now()),
                LongMath.saturatedMultiply(job.spec().longInteger("activeDeadlineSeconds", 0), 1000));
    }

    private void announce(Condition verdict) {
        set(verdict);
        decide((verdict.type().equals(Verdicts.SUCCESS) ? "It has succeeded: " : "It has failed: ")
                + verdict.message());
    }

    private void windUp(Condition verdict) {
        boolean success = verdict.type().equals(Verdicts.SUCCESS);
        for (Pod pod : pods(pod -> !pod.isFinished())) {
            if (JobPods.isTracked(pod)) {
                JobPods.release(pod, api);
                if (!success) {
                    tally.countAbandoned();
                }
            }
            if (!pod.isTerminating()) {
                PodControl.delete(job, pod, api);
            }
        }
        if (!pods(JobPass::isStopping).isEmpty()) {
            return;
        }
        set(Condition.of(success ? "Complete" : "Failed", true, verdict.reason(), verdict.message()));
        if (success) {
            status = status.with("completionTime", Timestamps.format(api.now()));
            api.recordNormal(job, "Completed", "Job completed");
        } else {
            api.recordWarning(job, verdict.reason(), verdict.message());
        }
    }

    private Outcome keepGoing() {
        List<Pod> active = pods(Pod::isActive);
        int wanted = wantedActive(active.size());
        List<Pod> surplus = surplus(active, wanted);
        for (Pod pod : surplus) {
            JobPods.release(pod, api);
            PodControl.delete(job, pod, api);
        }
        if (!surplus.isEmpty()) {
            decide("Deleted " + PodControl.count(surplus.size()) + ", not as failures: "
                    + (job.isSuspended() ? "the Job is suspended" : "it needs only " + wanted + " running"));
            return Outcome.done();
        }
        List<Pod> occupying = waitsForStoppingPods() ? pods(pod -> !pod.isFinished()) : active;
        return create(Math.min(BURST, wanted - occupying.size()), occupying);
    }

    private int wantedActive(int active) {
        if (job.isSuspended()) {
            return 0;
        } else if (job.completions().isEmpty()) {
            // In a work queue, one success means that the queue is empty.
            return tally.succeeded() > 0 ? active : job.parallelism();
        }
        return Ints.constrainToRange(job.completions().getAsInt() - tally.succeeded(), 0, job.parallelism());
    }

    private List<Pod> surplus(List<Pod> active, int wanted) {
        List<Pod> surplus = new ArrayList<>();
        BitSet taken = new BitSet();
        for (Pod pod : Lists.reverse(DeletionRank.forJob(active))) {
            int index = job.isIndexed() ? JobPods.indexOf(pod) : taken.length();
            if (taken.cardinality() == wanted || (job.isIndexed() && !tally.isIndex(index)) || taken.get(index)) {
                surplus.add(pod);
            } else {
                taken.set(index);
            }
        }
        return surplus;
    }

    private Outcome create(int missing, List<Pod> occupying) {
        BitSet taken = tally.settledIndexes();
        occupying.stream().mapToInt(JobPods::indexOf).filter(tally::isIndex).forEach(taken::set);
        Outcome outcome = Outcome.done();
        int created = 0;
        int index = taken.nextClearBit(0);
        for (int slot = 0; slot < missing && (!job.isIndexed() || tally.isIndex(index)); slot++) {
            Failures.Streak streak = failures.at(index);
            if (api.now() < streak.retryAtMillis()) {
                outcome = outcome.orSooner(Outcome.requeueAt(streak.retryAtMillis()));
            } else {
                PodControl.create(job, job.isIndexed() ? JobPods.indexed(job, index, streak) : JobPods.plain(job), api);
                created++;
            }
            index = taken.nextClearBit(index + 1);
        }
        if (created > 0) {
            decide("Created " + PodControl.count(created) + ": parallelism is " + job.parallelism() + ", with "
                    + occupying.size() + " running and " + tally.succeeded() + " succeeded");
        }
        return outcome;
    }

    private void set(Condition condition) {
        status = new Condition(condition.json().with("lastProbeTime", Timestamps.format(api.now())))
                .setIn(status, api.now());
    }

    private void decide(String message) {
        api.decide(
                job,
                message,
                JsonObject.of("succeeded", tally.succeeded(), "failed", tally.failed())
                        .with("parallelism", job.parallelism())
                        .with("backoffLimit", job.backoffLimit())
                        .withUnlessEmpty("completions", job.spec().get("completions")));
    }
}
