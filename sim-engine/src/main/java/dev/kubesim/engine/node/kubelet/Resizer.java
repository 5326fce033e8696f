package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.node.runtime.Cgroup;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.RuntimeService;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Changes a running Pod's resources in place (pkg/kubelet/allocation). */
final class Resizer {
    private static final String IN_PROGRESS = "PodResizeInProgress";

    /** By the Pod's UID, why its resize has not been granted. */
    private record State(SortedMap<String, Condition> pending) {}

    private final RuntimeService runtime;
    private final Admission admission;
    private final ContainerStopper stopper;
    private final SortedMap<String, Condition> pending;

    Resizer(Kernel kernel, RuntimeService runtime, Admission admission, ContainerStopper stopper) {
        this.runtime = runtime;
        this.admission = admission;
        this.stopper = stopper;
        this.pending = kernel.state("kubelet-resizes", State.class, () -> new State(new TreeMap<>()))
                .pending();
    }

    void advance(PodPass pass) {
        List<PodContainer> resizable = pass.containers(PodContainer.Role.SIDECAR, PodContainer.Role.APP);
        forget(pass.pod);
        if (resizable.stream().anyMatch(container -> !container.worker().hasResourcesOf(container.spec()))) {
            allocate(pass, resizable);
        }
        boolean wasUnderWay =
                pass.pod.isConditionTrue(IN_PROGRESS) || inProgress(pass).isPresent();
        resizable.forEach(this::apply);
        if (wasUnderWay
                && inProgress(pass).isEmpty()
                && resizable.stream().noneMatch(container -> container.worker().isBeingReplaced())) {
            announceEnd(pass);
        }
    }

    Optional<Condition> pending(Pod pod) {
        return Optional.ofNullable(pending.get(pod.uid()));
    }

    void forget(Pod pod) {
        pending.remove(pod.uid());
    }

    Set<String> podUids() {
        return Collections.unmodifiableSet(pending.keySet());
    }

    private void allocate(PodPass pass, List<PodContainer> resizable) {
        Admission.Shortage shortage = admission.shortage(pass).orElse(null);
        if (shortage == null) {
            resizable.forEach(container -> container.worker().allocate(container.spec()));
            pass.decide(
                    "Resized the Pod: its new requests fit on " + pass.kubelet.name(),
                    JsonObject.of(
                            "requests", Maps.transformValues(PodResources.requests(pass.pod), Quantity::toString)));
        } else if (shortage.requested() > shortage.capacity()) {
            pending.put(
                    pass.pod.uid(),
                    Condition.of(
                            "PodResizePending",
                            true,
                            "Infeasible",
                            "Node didn't have enough capacity: " + shortage.resource() + ", requested: "
                                    + shortage.requested() + ", capacity: " + shortage.capacity()));
        } else {
            pending.put(pass.pod.uid(), Condition.of("PodResizePending", true, "Deferred", shortage.message()));
            pass.comeBackAt(pass.now + ContainerStarter.RETRY_MILLIS);
        }
    }

    private void apply(PodContainer container) {
        ContainerRun run = container.running().orElse(null);
        if (run == null || !(container.worker().stage() instanceof ContainerStage.Running)) {
            return;
        }
        Cgroup cgroup = ContainerConfigs.cgroup(container);
        if (cgroup.equals(run.cgroup())) {
            return;
        }
        if (needsRestart(container, run.cgroup(), cgroup)) {
            stopper.replace(container, "Container " + container.name() + " resize requires restart");
        } else if (problem(container).isEmpty()) {
            container
                    .pass()
                    .callRuntime(
                            "UpdateContainerResources", container.pass().pod.name() + "/" + container.name());
            runtime.updateContainerResources(run, cgroup, container.worker().allocated());

        } else {
            container.pass().comeBackAt(container.pass().now + ContainerStarter.RETRY_MILLIS);
        }
    }

    private static void announceEnd(PodPass pass) {
        String inits = pass.pod.initContainers().isEmpty()
                ? ""
                : "\"initContainers\":" + summary(pass.containers(PodContainer.Role.INIT, PodContainer.Role.SIDECAR))
                        + ",";
        pass.record(
                "",
                "Normal",
                "ResizeCompleted",
                "Pod resize completed: {" + inits + "\"containers\":" + summary(pass.containers(PodContainer.Role.APP))
                        + "}");
    }

    private static Json summary(List<PodContainer> containers) {
        return Json.of(Lists.transform(
                containers,
                container -> JsonObject.of(
                        "name",
                        container.name(),
                        "resources",
                        container.worker().allocated())));
    }

    private static boolean needsRestart(PodContainer container, Cgroup before, Cgroup after) {
        boolean cpuChanges = before.cpuRequestMillis() != after.cpuRequestMillis()
                || before.cpuLimitMillis() != after.cpuLimitMillis();
        boolean memoryChanges = before.memoryRequestBytes() != after.memoryRequestBytes()
                || before.memoryLimitBytes() != after.memoryLimitBytes();
        return container.spec().json().objects("resizePolicy").stream()
                .filter(policy -> policy.string("restartPolicy").equals("RestartContainer"))
                .anyMatch(policy -> policy.string("resourceName").equals("cpu") ? cpuChanges : memoryChanges);
    }

    /** The kubelet will not set a memory limit below what is in use. It names the Pod's too if that is so. */
    private static Optional<String> problem(PodContainer container) {
        PodPass pass = container.pass();
        return belowUse(
                        "container \"" + container.name() + "\"",
                        ContainerConfigs.cgroup(container).memoryLimitBytes(),
                        List.of(container))
                .map(own -> belowUse("pod", PodLimits.memoryBytes(pass.pod), pass.containers())
                        .map(whole -> "[" + whole + ", " + own + "]")
                        .orElse(own))
                .map(causes -> "cannot decrease memory limits: " + causes);
    }

    private static Optional<String> belowUse(String subject, long limit, List<PodContainer> containers) {
        long used = containers.stream()
                .mapToLong(container -> container
                        .running()
                        .map(run -> run.usage().memoryBytes(container.pass().now))
                        .orElse(0L))
                .sum();
        return limit > 0 && used >= limit
                ? Optional.of("attempting to set " + subject + " memory limit (" + limit + ") below current usage ("
                        + used + ")")
                : Optional.empty();
    }

    /** Present while a granted resize has yet to reach a running container. */
    static Optional<Condition> inProgress(PodPass pass) {
        return pass.containers(PodContainer.Role.SIDECAR, PodContainer.Role.APP).stream()
                .filter(container -> container
                        .running()
                        .filter(run -> !run.cgroup().equals(ContainerConfigs.cgroup(container)))
                        .isPresent())
                .findFirst()
                .map(container -> problem(container)
                        .filter(unused -> !container.worker().isStopping())
                        .map(message -> Condition.of(IN_PROGRESS, true, "Error", message))
                        .orElse(Condition.of(IN_PROGRESS, true, "", "")));
    }
}
