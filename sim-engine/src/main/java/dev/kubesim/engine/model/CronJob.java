package dev.kubesim.engine.model;

import com.google.common.math.LongMath;
import dev.kubesim.engine.text.CronSchedule;
import java.time.ZoneId;

/** A CronJob. */
public record CronJob(JsonObject json) implements KubeObject {
    public static final Kind<CronJob> KIND = Kinds.CRON_JOB.as(CronJob::new);

    /** @throws BadInputException if it cannot be read */
    public CronSchedule schedule() {
        return CronSchedule.parse(spec().string("schedule"), spec().string("timeZone"));
    }

    public String concurrencyPolicy() {
        return spec().string("concurrencyPolicy");
    }

    /** Runs that were due by this time have been made, or came before the CronJob did. */
    public long settledUntilMillis() {
        return status().time("lastScheduleTime").orElse(createdAtMillis());
    }

    /** Runs that were due before this time have missed their startingDeadlineSeconds. */
    public long tooLateBefore(long nowMillis) {
        long seconds = spec().longInteger("startingDeadlineSeconds", Long.MAX_VALUE);
        return Math.max(0, nowMillis - LongMath.saturatedMultiply(seconds, 1000));
    }

    public Job jobTemplate() {
        return new Job(spec().object("jobTemplate"));
    }

    public boolean isSuspended() {
        return spec().bool("suspend");
    }

    public ZoneId timeZone() {
        return ZoneId.of(spec().string("timeZone", "UTC"));
    }
}
