package dev.kubesim.engine.apiserver.tables;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.ContainerState;
import dev.kubesim.engine.model.ContainerStatus;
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
        List<ContainerStatus> sidecars = new ArrayList<>();
        String initializing = initializationStatus(pod, sidecars);
        boolean initialized = initializing.isEmpty() || pod.isConditionTrue("Initialized");
        List<ContainerStatus> counted = new ArrayList<>(initialized ? sidecars : pod.initContainerStatuses());
        int ready = 0;
        for (ContainerStatus sidecar : sidecars) {
            ready += sidecar.isStarted() && sidecar.isReady() ? 1 : 0;
        }
        String status = Cells.or(initializing, baseStatus(pod));
        if (initialized) {
            counted.addAll(pod.containerStatuses());
            for (ContainerStatus container : pod.containerStatuses()) {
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

    private static PodSummary withRestarts(int ready, int total, String status, List<ContainerStatus> containers) {
        int restarts = 0;
        long lastMillis = 0;
        for (ContainerStatus container : containers) {
            restarts += container.restartCount();
            lastMillis = Math.max(
                    lastMillis, container.lastState().finishedAtMillis().orElse(0));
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
    private static String initializationStatus(Pod pod, List<ContainerStatus> sidecars) {
        List<ContainerStatus> statuses = pod.initContainerStatuses();
        for (int index = 0; index < statuses.size(); index++) {
            ContainerStatus container = statuses.get(index);
            ContainerState state = container.state();
            boolean sidecar = pod.initContainers().stream()
                    .anyMatch(spec -> spec.isSidecar() && spec.name().equals(container.name()));
            if (sidecar) {
                sidecars.add(container);
            }
            if (state.hasSucceeded() || (sidecar && container.isStarted())) {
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
        List<ContainerState> states = Lists.transform(pod.containerStatuses(), ContainerStatus::state);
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
                .filter(ContainerState::hasFailed)
                .map(PodSummary::reasonOf)
                .findFirst()
                .orElse(anyRunning ? "NotReady" : status);
    }

    private static String reasonOf(ContainerState state) {
        return state.termination()
                .map(end -> Cells.or(
                        end.reason(), end.signal() != 0 ? "Signal:" + end.signal() : "ExitCode:" + end.exitCode()))
                .orElseGet(state::waitingReason);
    }

    private static boolean isRunningAndReady(ContainerStatus container) {
        return container.isReady() && container.state().isRunning();
    }

    /** "3 (20s ago)". */
    String restartsText(long nowMillis) {
        return restarts == 0 || lastRestartMillis == 0
                ? Integer.toString(restarts)
                : restarts + " (" + Timestamps.humanDuration(nowMillis - lastRestartMillis) + " ago)";
    }
}
