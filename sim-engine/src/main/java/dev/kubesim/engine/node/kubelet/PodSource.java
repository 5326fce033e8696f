package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.machine.Machine;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;

/** Somewhere that kubelets get Pods from (pkg/kubelet/config). Each Pod names its node, and has a UID of its own. */
public interface PodSource {
    /** It is stored with each of its Pods. */
    String name();

    /** Whether this machine's kubelet can read it now. While it cannot, its Pods run on as they were last seen. */
    boolean isAvailable(Machine machine);

    /** The listener is given each Pod that has come, changed or gone, if its kubelet can hear of that. */
    void watch(Consumer<Pod> listener);

    /** All that the machine should run. */
    Collection<Pod> list(Machine machine);

    Optional<Pod> find(ObjectKey key);

    /**
     * Returns the Pod with its new status.
     *
     * @throws ApiException if that is refused; the kubelet tries again
     */
    Pod reportStatus(Machine machine, Pod pod, JsonObject status);

    /**
     * A terminating Pod has stopped, so it may go.
     *
     * @throws ApiException likewise
     */
    void release(Machine machine, Pod pod);
}
