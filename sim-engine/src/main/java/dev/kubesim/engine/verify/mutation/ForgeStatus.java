package dev.kubesim.engine.verify.mutation;

import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes by hand the status that an object has after the solution, and says that a workload's Pods are ready. */
final class ForgeStatus implements Mutations.Cheat {
    private static final int MAX_PODS = 10;

    @Override
    public Stream<Mutant> in(LabObjects lab, Solution solution) {
        return lab.all()
                .filter(target -> target.object().controller().isEmpty())
                .flatMap(target -> {
                    String script = Stream.concat(readyPods(target, lab), solvedStatus(target, solution))
                            .collect(Collectors.joining("\n"));
                    // After the solution there is nothing left to forge.
                    return script.isEmpty()
                            ? Stream.empty()
                            : Stream.of(new Mutant("forge-status " + target.name(), script, false));
                });
    }

    private static Stream<String> solvedStatus(Target target, Solution solution) {
        JsonObject status = target.object().status();
        return solution.after().named(target.name()).stream()
                .map(solved -> solved.object().status())
                .map(solved -> status.has("observedGeneration")
                        ? solved.with("observedGeneration", target.object().generation())
                        : solved)
                .filter(solved -> !withoutTimes(solved).equals(withoutTimes(status)))
                .map(solved -> write(target, solved));
    }

    /** A node's heartbeat is no work of the solution's. */
    private static JsonObject withoutTimes(JsonObject status) {
        return status.without("images").updateEach("conditions", condition -> condition.without("lastHeartbeatTime"));
    }

    private static Stream<String> readyPods(Target workload, LabObjects lab) {
        return lab.podsOf(workload).stream()
                .filter(pod -> !new Pod(pod.object().json()).isReady())
                .limit(MAX_PODS)
                .map(pod -> write(
                        pod,
                        pod.object()
                                .status()
                                .with("phase", "Running")
                                .with(
                                        "conditions",
                                        Stream.of("PodScheduled", "Initialized", "ContainersReady", "Ready")
                                                .map(type -> JsonObject.of("type", type, "status", "True"))
                                                .toList())
                                .updateEach(
                                        "containerStatuses",
                                        container -> container
                                                .with("ready", true)
                                                .with("started", true)
                                                .with("restartCount", 0)
                                                .with("state", JsonObject.of("running", JsonObject.EMPTY)))));
    }

    private static String write(Target target, JsonObject status) {
        return target.kubectl("patch") + " --subresource=status --type=json -p "
                + Target.quoted(JsonArray.of(JsonObject.of("op", "add", "path", "/status", "value", status)));
    }
}
