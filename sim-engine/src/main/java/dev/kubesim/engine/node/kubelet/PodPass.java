package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.kernel.MessageKind;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.ContainerStatus;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.runtime.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One look at one Pod: its containers, the ways to speak about it, and when to look again. */
final class PodPass {
    final Fleet fleet;
    final PodWorker worker;
    final Pod pod;
    final NodeAgent node;
    final long now;

    int projectedFiles;

    private final List<PodContainer> containers = new ArrayList<>(1);
    private @Nullable Sandbox sandbox;
    private long nextMillis = Long.MAX_VALUE;

    /** Changes nothing, so that readers can use it too. */
    PodPass(Fleet fleet, PodWorker worker) {
        this.fleet = fleet;
        this.worker = worker;
        this.pod = worker.pod();
        this.node = fleet.node(pod.nodeName());
        this.now = fleet.now();
        pod.initContainers()
                .forEach(spec -> add(spec, spec.isSidecar() ? PodContainer.Role.SIDECAR : PodContainer.Role.INIT));
        pod.containers().forEach(spec -> add(spec, PodContainer.Role.APP));
        pod.ephemeralContainers().forEach(spec -> add(spec, PodContainer.Role.EPHEMERAL));
    }

    private void add(Container spec, PodContainer.Role role) {
        containers.add(
                new PodContainer(this, spec, role, worker.container(spec.name()).orElseThrow()));
    }

    List<PodContainer> containers() {
        return containers;
    }

    List<PodContainer> containers(PodContainer.Role... roles) {
        List<PodContainer> found = new ArrayList<>(containers.size());
        for (PodContainer container : containers) {
            for (PodContainer.Role role : roles) {
                if (container.role() == role) {
                    found.add(container);
                }
            }
        }
        return found;
    }

    boolean any(PodContainer.Role role, Predicate<PodContainer> test) {
        for (PodContainer container : containers) {
            if (container.role() == role && test.test(container)) {
                return true;
            }
        }
        return false;
    }

    boolean all(PodContainer.Role role, Predicate<PodContainer> test) {
        return !any(role, test.negate());
    }

    PodContainer container(String name) {
        return containers.stream()
                .filter(container -> container.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Whether a container has ended or changed its readiness since the status was last reported. */
    boolean hasNews() {
        for (ContainerStatus status : Iterables.concat(pod.initContainerStatuses(), pod.containerStatuses())) {
            for (PodContainer container : containers) {
                if (container.name().equals(status.name())
                        && (container.isReady() != status.isReady()
                                || (container.running().isEmpty()
                                        && status.state().isRunning()))) {
                    return true;
                }
            }
        }
        return false;
    }

    Optional<Sandbox> sandbox() {
        if (sandbox == null) {
            sandbox = fleet.runtime.sandbox(pod.uid()).orElse(null);
        }
        return Optional.ofNullable(sandbox);
    }

    /** Whether this time has come. If it has not, the pass comes back then. */
    boolean hasReached(long millis) {
        if (millis > now) {
            comeBackAt(millis);
        }
        return millis <= now;
    }

    void comeBackAt(long millis) {
        nextMillis = Math.min(nextMillis, millis);
    }

    long nextMillis() {
        return nextMillis;
    }

    boolean canReachApi() {
        return !worker.goneFromApi && fleet.isConnected(node);
    }

    void warn(String reason, String message) {
        record("", "Warning", reason, message);
    }

    void record(String fieldPath, String type, String reason, String message) {
        if (canReachApi()) {
            fleet.api(node).record(pod, fieldPath, type, reason, message);
        }
    }

    void decide(String message, JsonObject data) {
        fleet.kernel.feed().decision("kubelet", pod, message, data.with("node", node.name));
    }

    void callRuntime(String call, String subject) {
        if (fleet.kernel.feed().areMessagesWanted()) {
            fleet.kernel
                    .feed()
                    .message(
                            MessageKind.RUNTIME,
                            "kubelet/" + node.name,
                            "runtime/" + node.name,
                            () -> call + " " + subject);
        }
    }

    /** As the kubelet's messages name a Pod: "web_default(UID)". */
    String describePod() {
        return pod.name() + "_" + pod.namespace() + "(" + pod.uid() + ")";
    }
}
