package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Resource;

/** Describes a Job. */
final class JobDescriber implements Describer {
    @Override
    public void describe(Resource job, Description out, Lookup lookup) {
        JsonObject spec = job.spec();
        JsonObject status = job.status();
        out.identity(job)
                .field("Selector", LabelSelector.from(spec.get("selector")))
                .metadata(job)
                .controlledBy(job)
                .optional("Parallelism", spec.get("parallelism"))
                .field("Completions", Cells.or(spec.get("completions").asText(), Cells.UNSET))
                .optional("Completion Mode", spec.get("completionMode"))
                .optional("Suspend", spec.get("suspend"))
                .optional("Backoff Limit", spec.get("backoffLimit"))
                .optional("TTL Seconds After Finished", spec.get("ttlSecondsAfterFinished"))
                .time("Start Time", status.time("startTime"))
                .time("Completed At", status.time("completionTime"));
        status.time("completionTime").ifPresent(end -> out.field("Duration", Cells.since(status, "startTime", end)));
        if (spec.has("activeDeadlineSeconds")) {
            out.field("Active Deadline Seconds", spec.get("activeDeadlineSeconds") + "s");
        }
        String ready = status.has("ready") ? " (" + status.integer("ready") + " Ready)" : "";
        out.field(
                "Pods Statuses",
                status.integer("active") + " Active" + ready + " / " + status.integer("succeeded") + " Succeeded / "
                        + status.integer("failed") + " Failed");
        if (spec.string("completionMode").equals("Indexed")) {
            out.field("Completed Indexes", Cells.orNone(status.string("completedIndexes")));
        }
        PodSections.template(spec.object("template"), out);
    }
}
