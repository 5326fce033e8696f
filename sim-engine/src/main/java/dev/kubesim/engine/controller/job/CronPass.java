package dev.kubesim.engine.controller.job;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.model.CronJob;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.CronSchedule;
import dev.kubesim.engine.text.Timestamps;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** One pass over a CronJob. Of several runs that were missed, only the latest is made. */
final class CronPass {
    private static final int MISSES_WORTH_A_WARNING = 100;

    private final CronJob cronJob;
    private final Api api;
    private final List<JsonObject> active;
    private JsonObject status;

    CronPass(CronJob cronJob, Api api) {
        this.cronJob = cronJob;
        this.api = api;
        this.status = cronJob.status();
        this.active = new ArrayList<>(status.objects("active"));
    }

    Outcome sync() {
        try {
            List<Job> jobs = api.ownedBy(cronJob, Job.KIND);
            noteEndings(jobs);
            trimHistory(jobs, "Complete", "successfulJobsHistoryLimit");
            trimHistory(jobs, "Failed", "failedJobsHistoryLimit");
            return cronJob.isTerminating() || cronJob.isSuspended() ? Outcome.done() : runIfDue();
        } catch (BadInputException unreadable) {
            api.recordWarning(cronJob, "UnparseableSchedule", "unparseable schedule: " + unreadable.getMessage());
            return Outcome.done();
        } finally {
            api.updateStatus(CronJob.KIND, cronJob, status.withUnlessEmpty("active", active));
        }
    }

    private void noteEndings(List<Job> jobs) {
        for (JsonObject reference : List.copyOf(active)) {
            Optional<Job> job = find(reference);
            if (job.isEmpty()) {
                api.recordNormal(cronJob, "MissingJob", "Active job went missing: " + reference.string("name"));
                active.remove(reference);
            } else if (job.get().isFinished()) {
                api.recordNormal(
                        cronJob,
                        "SawCompletedJob",
                        "Saw completed job: " + job.get().name() + ", condition: "
                                + job.get().ending().orElseThrow().type());
                active.remove(reference);
            }
        }
        for (Job job : jobs) {
            if (!job.isFinished() && !job.isTerminating() && active.stream().noneMatch(known -> names(known, job))) {
                api.recordWarning(
                        cronJob,
                        "UnexpectedJob",
                        "Saw a job that the controller did not create or forgot: " + job.name());
            }
            long succeededAt = job.status().time("completionTime").orElse(-1);
            if (succeededAt > status.time("lastSuccessfulTime").orElse(-1)) {
                status = status.with("lastSuccessfulTime", Timestamps.format(succeededAt));
            }
        }
    }

    private Optional<Job> find(JsonObject reference) {
        return api.find(Job.KIND, new ObjectKey(cronJob.namespace(), reference.string("name")))
                .filter(job -> names(reference, job));
    }

    private static boolean names(JsonObject reference, Job job) {
        return reference.string("uid").equals(job.uid());
    }

    private void trimHistory(List<Job> jobs, String ending, String limitField) {
        int limit = cronJob.spec().integer(limitField, Integer.MAX_VALUE);
        List<Job> ended = jobs.stream()
                .filter(job -> job.isConditionTrue(ending) && !job.isTerminating())
                .sorted(Comparator.comparingLong(
                        job -> job.status().time("startTime").orElse(Long.MAX_VALUE)))
                .toList();
        ended.stream()
                .limit(Math.max(0, ended.size() - limit))
                .forEach(job -> delete(job, limitField + " is " + limit));
    }

    private Outcome runIfDue() {
        CronSchedule schedule = cronJob.schedule();
        long after = Math.max(cronJob.settledUntilMillis(), cronJob.tooLateBefore(api.now()) - 1);
        long anchor = latestDue(schedule, cronJob.settledUntilMillis()).orElse(cronJob.settledUntilMillis());
        if (anchor > after) {
            warnOfMisses(schedule, after);
            run(anchor);
        } else if (anchor > cronJob.settledUntilMillis()) {
            decide(
                    "Skipped the run due at " + Timestamps.format(anchor) + ": startingDeadlineSeconds have passed",
                    anchor);
        }
        return Outcome.requeueAt(schedule.nextAfter(anchor).orElse(Long.MAX_VALUE));
    }

    /** Looks back over a window that doubles, so that a year of missed minutes is not walked one by one. */
    private OptionalLong latestDue(CronSchedule schedule, long after) {
        OptionalLong first = schedule.nextAfter(after);
        if (first.orElse(Long.MAX_VALUE) > api.now()) {
            return OptionalLong.empty();
        }
        long latest = first.getAsLong();
        for (long window = 60_000; api.now() - window > latest && isDue(schedule.nextAfter(latest)); window *= 2) {
            OptionalLong recent = schedule.nextAfter(api.now() - window);
            latest = isDue(recent) ? recent.getAsLong() : latest;
        }
        for (OptionalLong next = schedule.nextAfter(latest); isDue(next); next = schedule.nextAfter(latest)) {
            latest = next.getAsLong();
        }
        return OptionalLong.of(latest);
    }

    private boolean isDue(OptionalLong time) {
        return time.isPresent() && time.getAsLong() <= api.now();
    }

    private void warnOfMisses(CronSchedule schedule, long after) {
        long missed = Stream.iterate(schedule.nextAfter(after), this::isDue, due -> schedule.nextAfter(due.getAsLong()))
                .limit(MISSES_WORTH_A_WARNING + 1)
                .count();
        if (missed > MISSES_WORTH_A_WARNING) {
            api.recordWarning(
                    cronJob,
                    "TooManyMissedTimes",
                    "too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew");
        }
    }

    private void run(long dueMillis) {
        if (cronJob.concurrencyPolicy().equals("Forbid") && !active.isEmpty()) {
            api.recordNormal(
                    cronJob,
                    "JobAlreadyActive",
                    "Not starting job because prior execution is running and concurrency policy is Forbid");
            decide(
                    "Held back the run due at " + Timestamps.format(dueMillis) + ": an earlier Job still runs",
                    dueMillis);
            return;
        }
        if (cronJob.concurrencyPolicy().equals("Replace")) {
            List.copyOf(active).stream()
                    .flatMap(reference -> find(reference).stream())
                    .forEach(job -> delete(job, "the next run is due, and concurrencyPolicy is Replace"));
        }
        JsonObject wanted = jobFor(dueMillis);
        if (api.find(Job.KIND, new Job(wanted).key()).isEmpty()) {
            create(wanted, dueMillis);
        }
        status = status.with("lastScheduleTime", Timestamps.format(dueMillis));
    }

    /** The name comes from the due time, so one run can never be made twice. */
    private JsonObject jobFor(long dueMillis) {
        Job template = cronJob.jobTemplate();

        String due = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                Instant.ofEpochMilli(dueMillis).atZone(cronJob.timeZone()));
        return Job.KIND
                .newObject(Metadata.controlledBy(cronJob)
                        .with("name", cronJob.name() + "-" + dueMillis / 60_000)
                        .withUnlessEmpty("labels", template.labels())
                        .with(
                                "annotations",
                                template.annotations().with("batch.kubernetes.io/cronjob-scheduled-timestamp", due)))
                .with("spec", template.spec());
    }

    private void create(JsonObject wanted, long dueMillis) {
        Job job;
        try {
            job = api.create(Job.KIND, wanted);
        } catch (ApiException refusal) {
            api.recordWarning(cronJob, "FailedCreate", "Error creating job: " + refusal.getMessage());
            throw refusal;
        }
        active.add(job.objectReference());
        api.recordNormal(cronJob, "SuccessfulCreate", "Created job " + job.name());
        decide("Created Job " + job.name() + " for the run due at " + Timestamps.format(dueMillis), dueMillis);
    }

    private void delete(Job job, String why) {
        api.delete(Job.KIND, job, JsonObject.of("propagationPolicy", "Background"));
        active.removeIf(reference -> names(reference, job));
        api.recordNormal(cronJob, "SuccessfulDelete", "Deleted job " + job.name());
        api.decide(cronJob, "Deleted Job " + job.name() + ": " + why, JsonObject.of("job", job.name()));
    }

    private void decide(String message, long dueMillis) {
        api.decide(
                cronJob,
                message,
                JsonObject.of(
                                "due",
                                Timestamps.format(dueMillis),
                                "schedule",
                                cronJob.spec().get("schedule"))
                        .with("active", active.size()));
    }
}
