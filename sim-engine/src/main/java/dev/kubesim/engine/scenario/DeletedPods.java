package dev.kubesim.engine.scenario;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.insight.WorkloadNames;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.OwnerReference;
import dev.kubesim.engine.model.Pod;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The last Pods that someone other than Kubernetes itself has deleted or evicted, for checks to read. */
final class DeletedPods {
    private static final int MAX_PODS = 200;
    private static final String CONTROLLERS = "system:serviceaccount:kube-system:";

    private record State(Deque<JsonObject> pods) {}

    private final StoreReader store;
    private final Deque<JsonObject> pods;

    DeletedPods(Kernel kernel, StoreReader store) {
        this.store = store;
        this.pods = kernel.stateOutsideDigest("deleted-pods", State.class, () -> new State(new ArrayDeque<>()))
                .pods();
    }

    /** Returns whether the change began such a deletion. */
    boolean note(Change change) {
        JsonObject before = change.before();
        if (before == null || !change.kind().equals(Kinds.POD)) {
            return false;
        }
        Pod pod = new Pod(before);
        if (pod.isTerminating()
                || !(change.isDeletion() || new Pod(change.latest()).isTerminating())
                || change.writer().startsWith(CONTROLLERS)
                || Component.isNodeOrScheduler(change)) {
            return false;
        }
        pods.add(JsonObject.of("name", pod.name(), "node", pod.nodeName(), "ready", pod.isReady())
                .with("workload", WorkloadNames.of(pod, store))
                .with("controllerUid", pod.controller().map(OwnerReference::uid).orElse("")));
        if (pods.size() > MAX_PODS) {
            pods.removeFirst();
        }
        return true;
    }

    List<JsonObject> list() {
        return List.copyOf(pods);
    }
}
