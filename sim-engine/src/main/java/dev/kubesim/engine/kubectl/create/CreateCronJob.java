package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;

/** {@code kubectl create cronjob}. */
final class CreateCronJob extends Generator {
    private static final Flag IMAGE = Flag.text("image", "The image to run.").required();
    private static final Flag SCHEDULE =
            Flag.text("schedule", "When to run, in cron's five fields.").required();
    private static final Flag RESTART =
            Flag.text("restart", "OnFailure or Never.").byDefault("OnFailure");

    CreateCronJob() {
        super(
                Kinds.CRON_JOB,
                CommandUsage.of(
                                "cronjob,cj",
                                "NAME --image=IMAGE --schedule=SCHEDULE [-- COMMAND...]",
                                "Create a CronJob")
                        .withExamples("tick --image=busybox:1.36 --schedule='*/5 * * * *' -- date")
                        .with(IMAGE, SCHEDULE, RESTART));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        JsonObject job = JsonObject.of(
                "metadata", JsonObject.of("name", blank.name()),
                "spec", CreateJob.jobSpec(invocation, blank.name(), invocation.text(IMAGE), invocation.text(RESTART)));
        return blank.json().with("spec", JsonObject.of("schedule", invocation.text(SCHEDULE), "jobTemplate", job));
    }
}
