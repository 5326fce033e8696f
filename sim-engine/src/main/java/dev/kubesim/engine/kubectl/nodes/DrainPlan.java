package dev.kubesim.engine.kubectl.nodes;

import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Pod;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Which Pods a drain evicts from one node, and what stands in its way.
 *
 * @param obstacles a sentence for each reason why the drain must not start
 */
record DrainPlan(List<Pod> pods, List<String> warnings, List<String> obstacles) {
    static final Flag FORCE = Flag.bool("force", "Also evict Pods that no controller would replace.");
    static final Flag IGNORE_DAEMON_SETS =
            Flag.bool("ignore-daemonsets", "Leave the Pods of DaemonSets where they are.");
    static final Flag DELETE_EMPTY_DIR =
            Flag.bool("delete-emptydir-data", "Also evict Pods with an emptyDir, whose data is lost.");
    static final Flag POD_SELECTOR = Flag.text("pod-selector", "Only evict Pods with these labels.");
    static final Flag SKIP_WAIT = Flag.number(
            "skip-wait-for-delete-timeout",
            0,
            "Do not wait for Pods that have been terminating for this many seconds.");
    static final List<Flag> FLAGS = List.of(FORCE, IGNORE_DAEMON_SETS, DELETE_EMPTY_DIR, POD_SELECTOR, SKIP_WAIT);

    private static final String NO_CONTROLLER = "Pods that declare no controller";

    static DrainPlan of(Invocation invocation, String node) {
        List<Pod> evicted = new ArrayList<>();
        Map<String, List<String>> warnings = new LinkedHashMap<>();
        Map<String, List<String>> obstacles = new LinkedHashMap<>();
        for (JsonObject object :
                invocation.client().list(Kinds.POD, "", invocation.text(POD_SELECTOR), "spec.nodeName=" + node)) {
            Pod pod = new Pod(object);
            boolean ofDaemonSet = pod.controller()
                    .filter(owner -> owner.kind().equals(Kinds.DAEMON_SET.name()))
                    .isPresent();
            boolean hasLocalData = pod.volumes().stream().anyMatch(volume -> volume.has("emptyDir"));
            if (isLongGone(invocation, pod) || pod.annotations().has(Pod.MIRROR)) {
                continue;
            }
            if (pod.isFinished()) {
                evicted.add(pod);
            } else if (ofDaemonSet && invocation.isOn(IGNORE_DAEMON_SETS)) {
                note(warnings, "ignoring DaemonSet-managed Pods", pod);
            } else if (ofDaemonSet) {
                note(obstacles, "cannot delete DaemonSet-managed Pods (use --ignore-daemonsets to ignore)", pod);
            } else if (hasLocalData && !invocation.isOn(DELETE_EMPTY_DIR)) {
                note(obstacles, "cannot delete Pods with local storage (use --delete-emptydir-data to override)", pod);
            } else if (pod.controller().isEmpty() && !invocation.isOn(FORCE)) {
                // kubectl 1.34 does say it twice.
                note(obstacles, "cannot delete cannot delete " + NO_CONTROLLER + " (use --force to override)", pod);
            } else {
                evicted.add(pod);
                if (pod.controller().isEmpty()) {
                    note(warnings, "deleting " + NO_CONTROLLER, pod);
                }
            }
        }
        return new DrainPlan(evicted, sentences(warnings), sentences(obstacles));
    }

    static boolean isLongGone(Invocation invocation, KubeObject pod) {
        long seconds = invocation.number(SKIP_WAIT);
        return seconds > 0
                && (invocation.context().now() - pod.deletionMillis().orElse(Long.MAX_VALUE)) / 1000 > seconds;
    }

    private static void note(Map<String, List<String>> notes, String reason, Pod pod) {
        notes.computeIfAbsent(reason, _reason -> new ArrayList<>())
                .add(pod.key().toString());
    }

    private static List<String> sentences(Map<String, List<String>> notes) {
        return notes.entrySet().stream()
                .map(note -> note.getKey() + ": " + String.join(", ", note.getValue()))
                .toList();
    }
}
