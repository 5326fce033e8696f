package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.model.CronJob;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.OwnerReference;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** {@code kubectl create job}. */
final class CreateJob extends Generator {
    private static final Flag IMAGE = Flag.text("image", "The image to run.");
    private static final Flag FROM = Flag.text("from", "A CronJob to run now: cronjob/NAME.");

    CreateJob() {
        super(
                Kinds.JOB,
                CommandUsage.of("job", "NAME (--image=IMAGE [-- COMMAND...] | --from=cronjob/NAME)", "Create a Job")
                        .withExamples("hello --image=busybox:1.36 -- echo hello", "now --from=cronjob/nightly")
                        .with(IMAGE, FROM));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        if (invocation.text(IMAGE).isEmpty() == invocation.text(FROM).isEmpty()) {
            throw new BadInputException("either --image or --from must be specified");
        } else if (invocation.text(FROM).isEmpty()) {
            return blank.json().with("spec", jobSpec(invocation, blank.name(), invocation.text(IMAGE), "Never"));
        } else if (!invocation.arguments().afterDash().isEmpty()) {
            throw new BadInputException("cannot specify --from and command");
        }
        Item source =
                Selection.of(invocation, List.of(invocation.text(FROM))).named().get(0);
        if (!source.type().equals(Kinds.CRON_JOB)) {
            throw new BadInputException("unknown object type *" + source.type().version() + "."
                    + source.type().name());
        }
        CronJob cronJob = new CronJob(invocation.client().get(source.type(), source.key()));
        Job template = cronJob.jobTemplate();
        JsonObject owner = OwnerReference.toController(cronJob).json().without("blockOwnerDeletion");
        return blank.json()
                .with(
                        "metadata",
                        blank.metadata()
                                .with(
                                        "annotations",
                                        JsonObject.of("cronjob.kubernetes.io/instantiate", "manual")
                                                .withAll(template.annotations()))
                                .withUnlessEmpty("labels", template.labels())
                                .with("ownerReferences", List.of(owner)))
                .with("spec", template.spec());
    }

    static JsonObject jobSpec(Invocation invocation, String name, String image, String restartPolicy) {
        JsonObject container = JsonObject.of("name", name, "image", image)
                .withUnlessEmpty("command", invocation.arguments().afterDash());
        return JsonObject.of(
                "template",
                JsonObject.of("spec", JsonObject.of("containers", List.of(container), "restartPolicy", restartPolicy)));
    }
}
