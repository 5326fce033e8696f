package dev.kubesim.engine.controller.job;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.controller.workload.PodControl;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.text.Texts;
import java.util.OptionalLong;

/** What marks a Pod as a Job's: the tracking finalizer and, in an Indexed Job, its index. */
final class JobPods {
    static final String TRACKING = "batch.kubernetes.io/job-tracking";

    private static final String INDEX = "batch.kubernetes.io/job-completion-index";
    private static final String INDEX_VARIABLE = "JOB_COMPLETION_INDEX";

    /** A generated name has at most 63 characters, of which 5 are random. */
    private static final int MAX_NAME_PREFIX = 58;

    private JobPods() {}

    static JsonObject plain(Job job) {
        return Metadata.withFinalizer(new Pod(PodControl.fromTemplate(job, job.template())), TRACKING);
    }

    static JsonObject indexed(Job job, int index, Failures.Streak streak) {
        Pod pod = new Pod(plain(job));
        JsonObject annotations = pod.annotations().with(INDEX, Integer.toString(index));
        if (job.spec().has("backoffLimitPerIndex")) {
            annotations = annotations
                    .with("batch.kubernetes.io/job-index-failure-count", Integer.toString(streak.counted()))
                    .with(
                            "batch.kubernetes.io/job-index-ignored-failure-count",
                            streak.ignored() == 0 ? null : Integer.toString(streak.ignored()));
        }
        String suffix = "-" + index + "-";
        JsonObject metadata = pod.metadata()
                .with("generateName", Texts.truncate(job.name(), MAX_NAME_PREFIX - suffix.length(), "") + suffix)
                .with("labels", pod.labels().with(INDEX, Integer.toString(index)))
                .with("annotations", annotations);
        JsonObject spec = pod.spec()
                .with("hostname", job.name() + "-" + index)
                .updateEach("initContainers", JobPods::withIndexVariable)
                .updateEach("containers", JobPods::withIndexVariable);
        return pod.json().with("metadata", metadata).with("spec", spec);
    }

    private static JsonObject withIndexVariable(JsonObject container) {
        if (container.objects("env").stream()
                .anyMatch(variable -> variable.string("name").equals(INDEX_VARIABLE))) {
            return container;
        }
        JsonObject source = JsonObject.of("fieldRef", JsonObject.of("fieldPath", "metadata.labels['" + INDEX + "']"));
        return container.with(
                "env", container.array("env").plus(JsonObject.of("name", INDEX_VARIABLE, "valueFrom", source)));
    }

    /** The Pod's completion index, or -1. */
    static int indexOf(Pod pod) {
        return Math.max(-1, requireNonNullElse(Ints.tryParse(pod.annotations().string(INDEX)), -1));
    }

    static boolean isTracked(Pod pod) {
        return pod.finalizers().contains(TRACKING);
    }

    static void release(Pod pod, Api api) {
        api.update(Kinds.POD, Metadata.withoutFinalizer(pod, TRACKING));
    }

    static OptionalLong endedAt(Pod pod) {
        return pod.containerStatuses().stream()
                .flatMapToLong(container -> container.state().finishedAtMillis().stream())
                .max();
    }
}
