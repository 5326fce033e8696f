package dev.kubesim.engine.apiserver.tables;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.text.Timestamps;
import java.util.ArrayList;
import java.util.List;

/**
 * A Pod as {@code kubectl get pods} sums it up.
 *
 * @param status "Running", "Init:0/2", "CrashLoopBackOff", "Terminating", ...
 * @param lastRestartMillis 0 if no container has restarted
 */
public record PodSummary(int ready, int total, String status, int restarts, long lastRestartMillis) {
    public static PodSummary of(Pod pod) {
        List<JsonObject> sidecars = new ArrayList<>();
        String initializing = initializationStatus(pod, sidecars);
        boolean initialized = initializing.isEmpty() || pod.isConditionTrue("Initialized");
        List<JsonObject> counted = new ArrayList<>(initialized ? sidecars : pod.initContainerStatuses());
        int ready = 0;
        for (JsonObject sidecar : sidecars) {
            ready += sidecar.bool("started") && sidecar.bool("ready") ? 1 : 0;
        }
        String status = Cells.or(initializing, baseStatus(pod));
        if (initialized) {
            counted.addAll(pod.containerStatuses());
            for (JsonObject container : pod.containerStatuses()) {
                ready += isRunningAndReady(container) ? 1 : 0;
            }
            status = containersStatus(pod, status);
        }
        if (pod.isTerminating() && pod.status().string("reason").equals("NodeLost")) {
            status = "Unknown";
        } else if (pod.isTerminating() && !pod.isFinished()) {
            status = "Terminating";
        }
        return withRestarts(ready, total(pod), status, counted);
    }

    private static int total(Pod pod) {
        int total = pod.spec().array("containers").size();
        for (Container container : pod.initContainers()) {
            total += container.isSidecar() ? 1 : 0;
        }
        return total;
    }

    private static PodSummary withRestarts(int ready, int total, String status, List<JsonObject> containers) {
        int restarts = 0;
        long lastMillis = 0;
        for (JsonObject container : containers) {
            restarts += container.integer("restartCount");
            lastMillis = Math.max(
                    lastMillis,
                    container.at("lastState", "terminated").time("finishedAt").orElse(0));
        }
        return new PodSummary(ready, total, status, restarts, lastMillis);
    }

    private static String baseStatus(Pod pod) {
        boolean gated = pod.condition("PodScheduled")
                .filter(condition -> condition.reason().equals("SchedulingGated"))
                .isPresent();
        return gated ? "SchedulingGated" : Cells.or(pod.status().string("reason"), pod.phase());
    }

    /** What the first unfinished init container is doing, or "". Collects the sidecars up to that one. */
    private static String initializationStatus(Pod pod, List<JsonObject> sidecars) {
        List<JsonObject> statuses = pod.initContainerStatuses();
        for (int index = 0; index < statuses.size(); index++) {
            JsonObject container = statuses.get(index);
            JsonObject state = container.object("state");
            boolean sidecar = pod.initContainers().stream()
                    .anyMatch(spec -> spec.isSidecar() && spec.name().equals(container.string("name")));
            if (sidecar) {
                sidecars.add(container);
            }
            if (hasSucceeded(state) || (sidecar && container.bool("started"))) {
                continue;
            }
            String reason = reasonOf(state);
            return "Init:"
                    + (reason.isEmpty() || reason.equals("PodInitializing")
                            ? index + "/" + pod.initContainers().size()
                            : reason);
        }
        return "";
    }

    private static String containersStatus(Pod pod, String otherwise) {
        List<JsonObject> states = Lists.transform(pod.containerStatuses(), container -> container.object("state"));
        String status = "";
        for (int index = 0; index < states.size() && status.isEmpty(); index++) {
            status = reasonOf(states.get(index));
        }
        status = Cells.or(status, otherwise);
        if (!status.equals("Completed")) {
            return status;
        }
        boolean anyRunning = pod.containerStatuses().stream().anyMatch(PodSummary::isRunningAndReady);
        if (anyRunning && pod.isReady()) {
            return "Running";
        }
        return states.stream()
                .filter(state -> state.has("terminated") && !hasSucceeded(state))
                .map(PodSummary::reasonOf)
                .findFirst()
                .orElse(anyRunning ? "NotReady" : status);
    }

    private static String reasonOf(JsonObject state) {
        if (!state.has("terminated")) {
            return state.object("waiting").string("reason");
        }
        JsonObject end = state.object("terminated");
        return Cells.or(
                end.string("reason"),
                end.integer("signal") != 0 ? "Signal:" + end.integer("signal") : "ExitCode:" + end.integer("exitCode"));
    }

    private static boolean hasSucceeded(JsonObject state) {
        return state.has("terminated") && state.object("terminated").integer("exitCode") == 0;
    }

    private static boolean isRunningAndReady(JsonObject container) {
        return container.bool("ready") && container.object("state").has("running");
    }

    /** "3 (20s ago)". */
    String restartsText(long nowMillis) {
        return restarts == 0 || lastRestartMillis == 0
                ? Integer.toString(restarts)
                : restarts + " (" + Timestamps.humanDuration(nowMillis - lastRestartMillis) + " ago)";
    }
}
