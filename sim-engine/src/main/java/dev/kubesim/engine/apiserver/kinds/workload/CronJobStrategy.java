package dev.kubesim.engine.apiserver.kinds.workload;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.kinds.pod.DisabledFields;
import dev.kubesim.engine.apiserver.kinds.pod.PodDefaults;
import dev.kubesim.engine.apiserver.kinds.pod.PodWarnings;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.CronSchedule;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The rules of a CronJob. */
public final class CronJobStrategy extends WorkloadRules {
    /** The controller adds eleven characters to make a Job's name, which must fit a label. */
    private static final int MAX_NAME_LENGTH = 52;

    private static final int MAX_SCHEDULE_LENGTH = 1000;
    private static final Pattern ZONE_PART = Pattern.compile("(?!-|\\.{1,2}$)[A-Za-z.\\-_0-9+]{1,14}");

    public CronJobStrategy() {
        super(Format.DNS_SUBDOMAIN, JsonObject.EMPTY);
    }

    @Override
    public JsonObject defaults(JsonObject given) {
        JsonObject cronJob = given.update(
                "spec",
                spec -> Defaults.text(spec, "concurrencyPolicy", "Allow")
                        .withDefault("suspend", false)
                        .withDefault("successfulJobsHistoryLimit", 3)
                        .withDefault("failedJobsHistoryLimit", 1));
        return withJobSpec(
                cronJob,
                job -> job.update("template", PodDefaults::template)
                        .updateIfPresent("podFailurePolicy", JobStrategy::failurePolicyDefaults));
    }

    @Override
    public JsonObject prepare(JsonObject cronJob, Write write) {
        return withJobSpec(
                super.prepare(cronJob, write), job -> job.update("template", DisabledFields::dropFromTemplate));
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        if (spec.at("schedule").require()) {
            schedule(spec.at("schedule"));
        }
        spec.at("startingDeadlineSeconds").nonNegative();
        spec.at("timeZone").ifSet(CronJobStrategy::timeZone);
        spec.at("concurrencyPolicy").requireOneOf("Allow", "Forbid", "Replace");
        Field job = spec.at("jobTemplate").at("spec");
        JobSpecRules.check(job);
        job.at("selector")
                .ifSet(selector -> selector.invalidAs(Shown.selector(selector), "`selector` will be auto-generated"));
        if (job.at("manualSelector").isTrue()) {
            job.at("manualSelector").unsupported(List.of("nil", "false"));
        }
        counts(spec, "successfulJobsHistoryLimit", "failedJobsHistoryLimit");
        if (root.at("metadata").at("name").size() > MAX_NAME_LENGTH) {
            root.at("metadata").at("name").invalid("must be no more than " + MAX_NAME_LENGTH + " characters");
        }
    }

    @Override
    protected void warn(Field root, Write write) {
        PodWarnings.hostnameFrom(root, "this is used in Pod names and hostnames", write);
        if (specChanged(root, write)) {
            JobStrategy.warnOfSpec(root.at("spec").at("jobTemplate").at("spec"), write);
        }
    }

    private static JsonObject withJobSpec(JsonObject cronJob, UnaryOperator<JsonObject> change) {
        return cronJob.update("spec", spec -> spec.update("jobTemplate", job -> job.update("spec", change)));
    }

    private static void schedule(Field schedule) {
        if (schedule.text().length() > MAX_SCHEDULE_LENGTH) {
            schedule.invalid("KubeSim reads a schedule of at most " + MAX_SCHEDULE_LENGTH + " characters");
            return;
        }
        try {
            CronSchedule.parse(schedule.text(), "");
        } catch (BadInputException e) {
            schedule.invalid(requireNonNull(e.getMessage()));
        }
        if (schedule.text().contains("TZ")) {
            schedule.invalid("cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
        }
    }

    private static void timeZone(Field zone) {
        if (zone.isEmpty()) {
            zone.invalid("timeZone must be nil or non-empty string");
        } else if (!Splitter.on('/')
                .splitToStream(zone.text())
                .allMatch(part -> ZONE_PART.matcher(part).matches())) {
            zone.invalid("unknown time zone " + zone.text());
        } else if (Ascii.equalsIgnoreCase(zone.text(), "Local")) {
            zone.invalid("timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones");
        } else if (!CronSchedule.isTimeZone(zone.text())) {
            zone.invalid("unknown time zone " + zone.text());
        }
    }
}
