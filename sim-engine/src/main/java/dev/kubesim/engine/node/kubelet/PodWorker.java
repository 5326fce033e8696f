package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** What a kubelet remembers of one Pod. */
final class PodWorker {
    private String source = "";

    /** The Pod as the kubelet last saw it, which is all that a partitioned kubelet has to go on. */
    private JsonObject seen = JsonObject.EMPTY;

    private boolean withdrawn;
    private boolean reported;
    private long admittedAtMillis;
    private PodStage stage = PodStage.admitted();
    private final List<ContainerWorker> containers = new ArrayList<>(1);

    private PodWorker() {}

    static PodWorker of(Pod pod, PodSource source, long nowMillis) {
        PodWorker worker = new PodWorker();
        worker.source = source.name();
        worker.admittedAtMillis = nowMillis;
        worker.see(pod);
        return worker;
    }

    /** The name of its {@link PodSource}. */
    String source() {
        return source;
    }

    Pod pod() {
        return new Pod(seen);
    }

    long admittedAtMillis() {
        return admittedAtMillis;
    }

    PodStage stage() {
        return stage;
    }

    /** Takes a stage that the present one has made. */
    void enter(PodStage next) {
        stage = next;
    }

    /** Takes up the Pod as its source now has it. */
    void see(Pod pod) {
        boolean hasSameSpec = !seen.isEmpty() && pod().spec().matches(pod.spec());
        seen = pod.json();
        if (hasSameSpec) {
            return;
        }
        for (Container spec : pod.allContainers()) {
            if (container(spec.name()).isEmpty()) {
                containers.add(ContainerWorker.of(spec));
            }
        }
    }

    /** Its source no longer has it, so it stops with the least grace and nobody is told. */
    void withdraw() {
        withdrawn = true;
    }

    boolean isWithdrawn() {
        return withdrawn;
    }

    /** @param pod with the status that was reported */
    void noteReport(Pod pod) {
        seen = pod.json();
        reported = true;
    }

    /** Whether its status has been reported since the kubelet started. */
    boolean isReported() {
        return reported;
    }

    void reboot() {
        containers.forEach(ContainerWorker::reboot);
        stage = stage.afterReboot();
        reported = false;
    }

    Optional<ContainerWorker> container(String name) {
        for (ContainerWorker container : containers) {
            if (container.name().equals(name)) {
                return Optional.of(container);
            }
        }
        return Optional.empty();
    }

    boolean isStartingAContainer() {
        return containers.stream().anyMatch(container -> container.stage().isStarting() || container.isInPostStart());
    }

    /** Whether it takes up room on its node. */
    boolean isActive() {
        return !stage.hasEnded() && !withdrawn;
    }

    /** The Pod's requests, as far as the kubelet has granted them. */
    SortedMap<String, Quantity> allocatedRequests() {
        return PodResources.requests(
                pod(),
                spec -> container(spec.name())
                        .map(container -> container.allocated().object("requests"))
                        .orElse(spec.requests()));
    }
}
