package dev.kubesim.engine.controller.job;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.ContainerState;
import dev.kubesim.engine.model.ContainerStatus;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import java.util.List;
import java.util.Optional;

/** Finds the first rule of a Job's podFailurePolicy that a failed Pod matches. */
final class FailurePolicy {
    /** @param action FailJob, FailIndex, Ignore or Count */
    record Match(String action, String message) {}

    private FailurePolicy() {}

    static Match judge(Job job, Pod pod) {
        List<JsonObject> rules = job.spec().object("podFailurePolicy").objects("rules");
        for (int index = 0; index < rules.size(); index++) {
            JsonObject rule = rules.get(index);
            Optional<String> evidence =
                    byExitCode(rule.object("onExitCodes"), pod).or(() -> byCondition(rule, pod));
            if (evidence.isPresent()) {
                String action = rule.string("action");
                return new Match(action, evidence.get() + " matching " + action + " rule at index " + index);
            }
        }
        return new Match("Count", "");
    }

    private static Optional<String> byExitCode(JsonObject requirement, Pod pod) {
        for (ContainerStatus container : Iterables.concat(pod.containerStatuses(), pod.initContainerStatuses())) {
            String name = container.name();
            int code = container
                    .state()
                    .termination()
                    .map(ContainerState.Terminated::exitCode)
                    .orElse(0);
            boolean listed = requirement.array("values").items().contains(Json.of(code));
            if (code != 0
                    && requirement.string("containerName", name).equals(name)
                    && requirement.string("operator").equals(listed ? "In" : "NotIn")) {
                return Optional.of("Container " + name + " for pod " + pod.key() + " failed with exit code " + code);
            }
        }
        return Optional.empty();
    }

    private static Optional<String> byCondition(JsonObject rule, Pod pod) {
        return rule.array("onPodConditions").view(Condition::new).stream()
                .filter(pattern -> pod.condition(pattern.type())
                        .filter(condition -> condition.status().equals(pattern.status()))
                        .isPresent())
                .findFirst()
                .map(pattern -> "Pod " + pod.key() + " has condition " + pattern.type());
    }
}
