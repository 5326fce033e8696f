package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.Maps;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.node.runtime.Cgroup;
import dev.kubesim.engine.node.runtime.ContainerRun;
import java.util.List;
import java.util.Optional;

/** Changes a running Pod's resources in place (pkg/kubelet/allocation). */
final class Resizer {
    private Resizer() {}

    static void advance(PodPass pass) {
        List<PodContainer> resizable = pass.containers(PodContainer.Role.SIDECAR, PodContainer.Role.APP);
        pass.worker.resizePending = null;
        if (resizable.stream()
                .anyMatch(container -> !container.worker().allocated.equals(wanted(container)))) {
            allocate(pass, resizable);
        }
        resizable.forEach(Resizer::apply);
    }

    private static JsonObject wanted(PodContainer container) {
        return container.spec().json().object("resources");
    }

    private static void allocate(PodPass pass, List<PodContainer> resizable) {
        Admission.Shortage shortage = Admission.shortage(pass).orElse(null);
        if (shortage == null) {
            resizable.forEach(container -> container.worker().allocated = wanted(container));
            pass.decide(
                    "Resized the Pod: its new requests fit on " + pass.node.name,
                    JsonObject.of(
                            "requests", Maps.transformValues(PodResources.requests(pass.pod), Quantity::toString)));
        } else if (shortage.requested() > shortage.capacity()) {
            pass.worker.resizePending = Condition.of(
                    "PodResizePending",
                    true,
                    "Infeasible",
                    "Node didn't have enough capacity: " + shortage.resource() + ", requested: " + shortage.requested()
                            + ", capacity: " + shortage.capacity());
        } else {
            pass.worker.resizePending = Condition.of("PodResizePending", true, "Deferred", shortage.message());
            pass.comeBackAt(pass.now + ContainerStarter.RETRY_MILLIS);
        }
    }

    private static void apply(PodContainer container) {
        ContainerRun run = container.running().orElse(null);
        if (run == null || container.worker().stage != ContainerWorker.Stage.RUNNING) {
            return;
        }
        Cgroup cgroup = ContainerConfigs.cgroup(container);
        if (cgroup.equals(run.cgroup())) {
            return;
        }
        if (needsRestart(container, run.cgroup(), cgroup)) {
            ContainerStopper.replace(container, "Container " + container.name() + " resize requires restart");
        } else if (problem(container).isEmpty()) {
            container
                    .pass()
                    .callRuntime(
                            "UpdateContainerResources", container.pass().pod.name() + "/" + container.name());
            container.pass().fleet.runtime.resize(run, cgroup, container.worker().allocated);
        } else {
            container.pass().comeBackAt(container.pass().now + ContainerStarter.RETRY_MILLIS);
        }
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

    /** The kubelet will not set a memory limit below what is in use. */
    private static Optional<String> problem(PodContainer container) {
        long limit = ContainerConfigs.cgroup(container).memoryLimitBytes();
        return container
                .running()
                .map(run -> run.usage().memoryBytes(container.pass().now))
                .filter(used -> limit > 0 && used >= limit)
                .map(used -> "cannot decrease memory limits: attempting to set container \"" + container.name()
                        + "\" memory limit (" + limit + ") below current usage (" + used + ")");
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
                        .map(message -> Condition.of("PodResizeInProgress", true, "Error", message))
                        .orElse(Condition.of("PodResizeInProgress", true, "", "")));
    }
}
