package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.node.runtime.Sandbox;
import dev.kubesim.engine.text.Memo;
import dev.kubesim.engine.text.Timestamps;
import java.util.ArrayList;
import java.util.List;

/** Works out a Pod's status (generateAPIPodStatus in pkg/kubelet/kubelet_pods.go). */
final class PodStatuses {
    private static final Condition SCHEDULED = Condition.of("PodScheduled", true, "", "");
    private static final Condition HAS_SANDBOX = Condition.of("PodReadyToStartContainers", true, "", "");
    private static final Condition LACKS_SANDBOX = Condition.of("PodReadyToStartContainers", false, "", "");

    /** Replicas whose conditions change in the same second share them. */
    private static final Memo<Stamp, JsonObject> STAMPED =
            new Memo<>(1021, Stamp::apply, (stamp, stamped) -> Trees.isSmall(stamped));

    private record Stamp(JsonObject condition, String since, long generation) {
        JsonObject apply() {
            return condition
                    .with("lastProbeTime", JsonNull.NULL)
                    .with("lastTransitionTime", since)
                    .withUnlessEmpty("observedGeneration", generation);
        }
    }

    private final ContainerStatuses containers;
    private final Resizer resizer;

    PodStatuses(ContainerStatuses containers, Resizer resizer) {
        this.containers = containers;
        this.resizer = resizer;
    }

    JsonObject of(PodPass pass) {
        PodWorker worker = pass.worker;
        JsonObject status = pass.pod
                .status()
                .with("startTime", Timestamps.format(worker.admittedAtMillis()))
                .withUnlessEmpty("observedGeneration", pass.pod.generation())
                .without("nominatedNodeName");
        String phase = phase(pass);
        status = status.with("phase", phase);
        Failure failure = worker.stage().failure();
        if (failure != null && worker.stage().hasEnded()) {
            status = status.with("reason", failure.cause().reason())
                    .with("message", failure.cause().message());
        }
        if (worker.stage() instanceof PodStage.Refused) {
            return failure == null
                    ? status
                    : status.withUnlessEmpty(
                            "conditions",
                            status.objects("conditions").stream()
                                    .filter(other -> !other.string("type").equals(SCHEDULED.type()))
                                    .toList());
        }
        status = withAddresses(pass, status)
                .withUnlessEmpty(
                        "initContainerStatuses", containers.of(pass, PodContainer.Role.INIT, PodContainer.Role.SIDECAR))
                .withUnlessEmpty("containerStatuses", containers.of(pass, PodContainer.Role.APP))
                .withUnlessEmpty("ephemeralContainerStatuses", containers.of(pass, PodContainer.Role.EPHEMERAL));
        return withConditions(pass, status, phase);
    }

    private static JsonObject withAddresses(PodPass pass, JsonObject status) {
        String hostIp = pass.kubelet.machine().address();
        String ip = pass.pod.usesHostNetwork()
                ? hostIp
                : pass.sandbox().map(Sandbox::ip).orElse("");
        JsonObject hosted = status.with("hostIP", hostIp).with("hostIPs", JsonArray.of(JsonObject.of("ip", hostIp)));
        return ip.isEmpty() ? hosted : hosted.with("podIP", ip).with("podIPs", JsonArray.of(JsonObject.of("ip", ip)));
    }

    /** A Pod ends only once all its containers have, and never leaves a final phase. */
    private static String phase(PodPass pass) {

        if (pass.pod.isFinished()) {
            return pass.pod.phase();
        } else if (pass.worker.stage().hasEnded()) {
            return pass.worker.stage().failure() == null && pass.all(PodContainer.Role.APP, PodContainer::hasSucceeded)
                    ? "Succeeded"
                    : "Failed";
        }
        return pass.all(PodContainer.Role.APP, PodStatuses::hasBegun) ? "Running" : "Pending";
    }

    private static boolean hasBegun(PodContainer container) {
        return container
                .latest()
                .filter(run -> run.attempt() > 0 || !container.worker().isInPostStart())
                .isPresent();
    }

    private static List<String> incomplete(PodPass pass) {
        if (pass.pod.initContainers().isEmpty()
                || pass.any(PodContainer.Role.APP, app -> app.latest().isPresent())) {
            return List.of();
        }
        return pass.containers(PodContainer.Role.INIT, PodContainer.Role.SIDECAR).stream()
                .filter(container -> !container.hasMadeWay())
                .map(PodContainer::name)
                .toList();
    }

    /** Other writers' conditions come first, then the kubelet's, as pkg/kubelet/status/generate.go words them. */
    private JsonObject withConditions(PodPass pass, JsonObject status, String phase) {
        Condition containersReady = containersReady(pass, phase);
        List<Condition> own = new ArrayList<>();
        Failure failure = pass.worker.stage().failure();
        if (failure != null && failure.isDisruption()) {
            own.add(Condition.of(
                    "DisruptionTarget",
                    true,
                    "TerminationByKubelet",
                    failure.cause().message()));
        }
        resizer.pending(pass.pod).ifPresent(own::add);
        Resizer.inProgress(pass).ifPresent(own::add);
        own.add(pass.sandbox().filter(Sandbox::isUp).isPresent() ? HAS_SANDBOX : LACKS_SANDBOX);
        own.add(initialized(pass, phase));
        own.add(ready(pass.pod, containersReady));
        own.add(containersReady);
        own.add(SCHEDULED);
        List<String> types = new ArrayList<>(List.of("PodResizePending", "PodResizeInProgress"));
        own.forEach(condition -> types.add(condition.type()));
        List<JsonObject> conditions = new ArrayList<>();
        for (JsonObject other : status.objects("conditions")) {
            if (!types.contains(other.string("type"))) {
                conditions.add(other);
            }
        }
        own.forEach(condition -> conditions.add(stamp(pass, condition)));
        return status.with("conditions", conditions);
    }

    private static JsonObject stamp(PodPass pass, Condition condition) {
        JsonObject before =
                pass.pod.condition(condition.type()).map(Condition::json).orElse(JsonObject.EMPTY);
        boolean steady = before.string("status").equals(condition.status())
                && !before.get("lastTransitionTime").isNull();
        JsonObject after = STAMPED.apply(new Stamp(
                condition.json(),
                steady ? before.string("lastTransitionTime") : Timestamps.format(pass.now),
                pass.pod.generation()));
        return after.equals(before) ? before : after;
    }

    private static Condition initialized(PodPass pass, String phase) {
        List<String> incomplete = incomplete(pass);
        return incomplete.isEmpty()
                ? Condition.of("Initialized", true, phase.equals("Succeeded") ? "PodCompleted" : "", "")
                : Condition.of(
                        "Initialized",
                        false,
                        "ContainersNotInitialized",
                        "containers with incomplete status: [" + String.join(" ", incomplete) + "]");
    }

    private static Condition containersReady(PodPass pass, String phase) {
        if (phase.equals("Succeeded") || phase.equals("Failed")) {
            return Condition.of("ContainersReady", false, phase.equals("Failed") ? "PodFailed" : "PodCompleted", "");
        }
        List<PodContainer> unready = pass.containers(PodContainer.Role.SIDECAR, PodContainer.Role.APP);
        unready.removeIf(PodContainer::isReady);
        return unready.isEmpty()
                ? Condition.of("ContainersReady", true, "", "")
                : Condition.of(
                        "ContainersReady",
                        false,
                        "ContainersNotReady",
                        "containers with unready status: ["
                                + String.join(" ", Lists.transform(unready, PodContainer::name)) + "]");
    }

    private static Condition ready(Pod pod, Condition containersReady) {
        List<String> closed = new ArrayList<>();
        for (String type : pod.readinessGates()) {
            Condition condition = pod.condition(type).orElse(null);
            if (condition == null) {
                closed.add("corresponding condition of pod readiness gate \"" + type + "\" does not exist.");
            } else if (!condition.isTrue()) {
                closed.add(
                        "the status of pod readiness gate \"" + type + "\" is not \"True\", but " + condition.status());
            }
        }
        return closed.isEmpty() || !containersReady.isTrue()
                ? new Condition(containersReady.json().with("type", "Ready"))
                : Condition.of("Ready", false, "ReadinessGatesNotReady", String.join(", ", closed));
    }
}
