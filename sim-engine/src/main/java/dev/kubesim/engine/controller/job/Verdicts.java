package dev.kubesim.engine.controller.job;

import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.ContainerStatus;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a Job's fate is sealed. The verdict stands as an interim condition until its last Pod has stopped. */
final class Verdicts {
    static final String FAILURE = "FailureTarget";
    static final String SUCCESS = "SuccessCriteriaMet";

    private Verdicts() {}

    static Optional<Condition> reached(Job job) {
        return job.condition(SUCCESS)
                .filter(Condition::isTrue)
                .or(() -> job.condition(FAILURE).filter(Condition::isTrue));
    }

    static Optional<Condition> judge(Job job, Tally tally, List<Pod> active, boolean pastDeadline) {
        if (tally.fatalFailure().isPresent()) {
            return failure("PodFailurePolicy", tally.fatalFailure().get());
        } else if (tally.failed() > job.backoffLimit() || hasRestartedTooOften(job, active)) {
            return failure("BackoffLimitExceeded", "Job has reached the specified backoff limit");
        } else if (pastDeadline) {
            return failure("DeadlineExceeded", "Job was active longer than specified deadline");
        } else if (tally.failedIndexCount() > job.spec().integer("maxFailedIndexes", Integer.MAX_VALUE)) {
            return failure(
                    "MaxFailedIndexesExceeded", "Job has exceeded the specified maximal number of failed indexes");
        } else if (tally.failedIndexCount() > 0
                && tally.failedIndexCount() + tally.succeeded()
                        >= job.completions().orElse(0)) {
            return failure("FailedIndexes", "Job has failed indexes");
        }
        List<JsonObject> rules = job.spec().object("successPolicy").objects("rules");
        for (int index = 0; index < rules.size(); index++) {
            if (tally.hasSucceeded(rules.get(index))) {
                return Optional.of(Condition.of(SUCCESS, true, "SuccessPolicy", "Matched rules at index " + index));
            }
        }
        return tally.succeeded() >= job.completions().orElse(1) && active.isEmpty()
                ? Optional.of(
                        Condition.of(SUCCESS, true, "CompletionsReached", "Reached expected number of succeeded pods"))
                : Optional.empty();
    }

    /** Under restartPolicy OnFailure no Pod fails, so the restarts of its containers count instead. */
    private static boolean hasRestartedTooOften(Job job, List<Pod> active) {
        long restarts = active.stream()
                .filter(pod -> pod.restartPolicy().equals("OnFailure"))
                .flatMap(pod -> Stream.concat(pod.initContainerStatuses().stream(), pod.containerStatuses().stream()))
                .mapToLong(ContainerStatus::restartCount)
                .sum();
        return restarts >= Math.max(1, job.backoffLimit());
    }

    private static Optional<Condition> failure(String reason, String message) {
        return Optional.of(Condition.of(FAILURE, true, reason, message));
    }
}
