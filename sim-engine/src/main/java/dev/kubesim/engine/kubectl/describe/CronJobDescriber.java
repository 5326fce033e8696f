package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.CronJob;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;

/** Describes a CronJob. */
final class CronJobDescriber implements Describer {
    @Override
    public void describe(Resource cronJob, Description out, Lookup lookup) {
        JsonObject spec = cronJob.spec();
        JsonObject job = new CronJob(cronJob.json()).jobTemplate().spec();
        out.identity(cronJob)
                .metadata(cronJob)
                .field("Schedule", spec.get("schedule"))
                .field("Concurrency Policy", spec.get("concurrencyPolicy"))
                .field("Suspend", Description.titleCase(spec.bool("suspend")))
                .field("Successful Job History Limit", orUnset(spec.get("successfulJobsHistoryLimit"), ""))
                .field("Failed Job History Limit", orUnset(spec.get("failedJobsHistoryLimit"), ""))
                .field("Starting Deadline Seconds", orUnset(spec.get("startingDeadlineSeconds"), "s"))
                .field("Selector", job.has("selector") ? Cells.selector(job.get("selector")) : Cells.UNSET)
                .field("Parallelism", orUnset(job.get("parallelism"), ""))
                .field("Completions", orUnset(job.get("completions"), ""));
        if (job.has("activeDeadlineSeconds")) {
            out.field("Active Deadline Seconds", job.get("activeDeadlineSeconds") + "s");
        }
        PodSections.template(job.object("template"), out);
        out.field(
                        "Last Schedule Time",
                        cronJob.status().has("lastScheduleTime")
                                ? Description.timeText(cronJob.status().time("lastScheduleTime"))
                                : Cells.UNSET)
                .field(
                        "Active Jobs",
                        Cells.orNone(Cells.join(cronJob.status().objects("active"), "name")
                                .replace(",", ", ")));
    }

    private static String orUnset(Json value, String unit) {
        return value.isNull() ? Cells.UNSET : value.asText() + unit;
    }
}
