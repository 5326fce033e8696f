package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.kernel.EventFeed;
import dev.kubesim.engine.kernel.MessageKind;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.ContainerStatus;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.runtime.RuntimeService;
import dev.kubesim.engine.node.runtime.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One look at one Pod: its containers, the ways to speak about it, and when to look again. */
final class PodPass {
    final Kubelet kubelet;
    final PodWorker worker;
    final Pod pod;
    final long now;

    private final RuntimeService runtime;
    private final EventFeed feed;
    private final List<PodContainer> containers = new ArrayList<>(1);
    private @Nullable Sandbox sandbox;
    private long nextMillis = Wakeups.NEVER;
    private int projectedFiles;

    PodPass(Kubelet kubelet, PodWorker worker, RuntimeService runtime, EventFeed feed, long nowMillis) {
        this.kubelet = kubelet;
        this.worker = worker;
        this.pod = worker.pod();
        this.now = nowMillis;
        this.runtime = runtime;
        this.feed = feed;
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

    /** Whether a container has ended or changed its readiness since the status was last reported. */
    boolean hasNews() {
        for (ContainerStatus status : Iterables.concat(pod.initContainerStatuses(), pod.containerStatuses())) {
            for (PodContainer container : containers) {
                if (container.name().equals(status.name())
                        && !container.isBeingReplaced(status)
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
            sandbox = runtime.sandbox(pod.uid()).orElse(null);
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

    /** Returns how many files it has projected, with this one. */
    int countProjectedFile() {
        return ++projectedFiles;
    }

    int projectedFiles() {
        return projectedFiles;
    }

    boolean canReachApi() {
        return !worker.isWithdrawn() && kubelet.isConnected();
    }

    void warn(String reason, String message) {
        record("", "Warning", reason, message);
    }

    void record(String fieldPath, String type, String reason, String message) {
        if (canReachApi()) {
            kubelet.api().record(pod, fieldPath, type, reason, message);
        }
    }

    void decide(String message, JsonObject data) {
        feed.decision("kubelet", pod, message, data.with("node", kubelet.name()));
    }

    void callRuntime(String call, String subject) {
        if (feed.areMessagesWanted()) {
            feed.message(
                    MessageKind.RUNTIME,
                    "kubelet/" + kubelet.name(),
                    "runtime/" + kubelet.name(),
                    () -> call + " " + subject);
        }
    }

    /** As the kubelet's messages name a Pod: "web_default(UID)". */
    String describePod() {
        return pod.name() + "_" + pod.namespace() + "(" + pod.uid() + ")";
    }
}
