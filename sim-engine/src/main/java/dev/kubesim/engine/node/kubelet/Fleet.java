package dev.kubesim.engine.node.kubelet;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.kernel.Timers;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.node.image.Registry;
import dev.kubesim.engine.node.runtime.ContainerRuntime;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all the parts of all the kubelets share: their memory, their timers and their ways out. */
final class Fleet {
    private static final class State {
        final SortedMap<String, NodeAgent> nodes = new TreeMap<>();
        final SortedMap<String, PodWorker> workers = new TreeMap<>();
        PodRange lastRange = PodRange.FIRST;
        long restarts;
        long evictions;
    }

    final Kernel kernel;
    final StoreReader store;
    final ContainerRuntime runtime;
    final Registry registry;
    private final ApiServer server;
    private final State state;
    private final Timers<Wakeup> timers;

    private final Map<String, PodWorker> workersByPod;
    private final Map<String, Api> clients = new LinkedHashMap<>();

    Fleet(Kernel kernel, ApiServer server, ContainerRuntime runtime, Consumer<Wakeup> fire) {
        this.kernel = kernel;
        this.server = server;
        this.store = server.store();
        this.runtime = runtime;
        this.registry = runtime.registry();
        this.state = kernel.state("kubelets", State.class, State::new);
        this.workersByPod = new LinkedHashMap<>(state.workers);
        this.timers = kernel.timers("kubelets", Wakeup.class, fire);
    }

    long now() {
        return kernel.now();
    }

    SortedMap<String, NodeAgent> nodes() {
        return state.nodes;
    }

    /** In order of their Pods' UIDs. */
    Collection<PodWorker> workers() {
        return state.workers.values();
    }

    @Nullable
    PodWorker worker(String podUid) {
        return workersByPod.get(podUid);
    }

    NodeAgent node(String name) {
        return requireNonNull(state.nodes.get(name), name);
    }

    List<PodWorker> workersOn(NodeAgent node) {
        return node.podUids.stream()
                .map(uid -> requireNonNull(workersByPod.get(uid)))
                .toList();
    }

    void addWorker(NodeAgent node, String podUid, PodWorker worker) {

        state.workers.put(podUid, worker);
        workersByPod.put(podUid, worker);
        node.podUids.add(podUid);
    }

    void removeWorker(NodeAgent node, String podUid) {

        state.workers.remove(podUid);
        workersByPod.remove(podUid);
        node.podUids.remove(podUid);
    }

    PodRange lastPodRange() {
        return state.lastRange;
    }

    void add(NodeAgent node) {
        state.nodes.put(node.name, node);
        state.lastRange = node.podRange;
    }

    Optional<Node> nodeObject(NodeAgent node) {
        return store.find(Kinds.NODE, ObjectKey.clusterScoped(node.name));
    }

    void recordOnNode(NodeAgent node, String type, String reason, String message) {
        if (isConnected(node)) {
            nodeObject(node).ifPresent(object -> api(node).record(object, "", type, reason, message));
        }
    }

    boolean isConnected(NodeAgent node) {
        return node.isOn()
                && !node.faults.containsValue(NodeFault.PARTITION)
                && !kernel.outages().isStopped(SystemComponent.Server.API_SERVER);
    }

    Api api(NodeAgent node) {
        return clients.computeIfAbsent(node.name, name -> server.client(Component.kubelet(name)));
    }

    void wake(Wakeup.Task task, String id, long noLaterThanMillis) {
        timers.setNoLaterThan(new Wakeup(task, id), noLaterThanMillis);
    }

    /** Moves a timer. {@link Long#MAX_VALUE} cancels it. */
    void schedule(Wakeup.Task task, String id, long atMillis) {
        if (atMillis == Long.MAX_VALUE) {
            timers.cancel(new Wakeup(task, id));
        } else {
            timers.setAt(new Wakeup(task, id), atMillis);
        }
    }

    void countRestart() {
        state.restarts++;
    }

    void countEviction() {
        state.evictions++;
    }

    long restarts() {
        return state.restarts;
    }

    long evictions() {
        return state.evictions;
    }
}
