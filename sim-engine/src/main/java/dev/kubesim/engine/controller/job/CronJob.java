package dev.kubesim.engine.controller.job;

import com.google.common.math.LongMath;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.CronSchedule;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;

/** A CronJob. */
record CronJob(JsonObject json) implements KubeObject {
    static final Kind<CronJob> KIND = Kinds.CRON_JOB.as(CronJob::new);

    /** @throws BadInputException if it cannot be read */
    CronSchedule schedule() {
        return CronSchedule.parse(spec().string("schedule"), spec().string("timeZone"));
    }

    String concurrencyPolicy() {
        return spec().string("concurrencyPolicy");
    }

    /** Runs that were due by this time have been made, or came before the CronJob did. */
    long settledUntilMillis() {
        return status().time("lastScheduleTime").orElse(createdAtMillis());
    }

    /** Runs that were due before this time have missed their startingDeadlineSeconds. */
    long tooLateBefore(long nowMillis) {
        long seconds = spec().longInteger("startingDeadlineSeconds", Long.MAX_VALUE);
        return Math.max(0, nowMillis - LongMath.saturatedMultiply(seconds, 1000));
    }

    /** The name comes from the due time, so one run can never be made twice. */
    JsonObject jobFor(long dueMillis) {
        Resource template = new Resource(spec().object("jobTemplate"));
        ZoneId zone = ZoneId.of(spec().string("timeZone", "UTC"));
        String due = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                Instant.ofEpochMilli(dueMillis).atZone(zone));
        return Job.KIND
                .newObject(Metadata.controlledBy(this)
                        .with("name", name() + "-" + dueMillis / 60_000)
                        .withUnlessEmpty("labels", template.labels())
                        .with(
                                "annotations",
                                template.annotations().with("batch.kubernetes.io/cronjob-scheduled-timestamp", due)))
                .with("spec", template.spec());
    }
}
