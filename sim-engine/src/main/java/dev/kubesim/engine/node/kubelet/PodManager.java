package dev.kubesim.engine.node.kubelet;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedSet;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.node.runtime.RuntimeService;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The worker of each Pod that some kubelet knows. */
final class PodManager {
    private record State(SortedMap<String, PodWorker> workers) {}

    private final Kernel kernel;
    private final KubeletDirectory kubelets;
    private final RuntimeService runtime;
    private final State state;
    private final Map<String, PodWorker> byUid;
    private final Map<String, SortedSet<String>> uidsByNode = new LinkedHashMap<>();

    PodManager(Kernel kernel, KubeletDirectory kubelets, RuntimeService runtime) {
        this.kernel = kernel;
        this.kubelets = kubelets;
        this.runtime = runtime;
        this.state = kernel.state("kubelet-pods", State.class, () -> new State(new TreeMap<>()));
        this.byUid = new LinkedHashMap<>(state.workers());
        state.workers().forEach((uid, worker) -> neighboursOf(worker).add(uid));
    }

    Optional<PodWorker> find(String podUid) {
        return Optional.ofNullable(byUid.get(podUid));
    }

    PodWorker get(String podUid) {
        return requireNonNull(byUid.get(podUid), podUid);
    }

    /** In order of their Pods' UIDs, as is what follows. */
    Collection<PodWorker> all() {
        return Collections.unmodifiableCollection(state.workers().values());
    }

    SortedSet<String> uidsOn(Kubelet kubelet) {
        return Collections.unmodifiableSortedSet(uidsByNode.getOrDefault(kubelet.name(), ImmutableSortedSet.of()));
    }

    List<PodWorker> on(Kubelet kubelet) {
        return uidsOn(kubelet).stream().map(this::get).toList();
    }

    void add(PodWorker worker) {
        String uid = worker.pod().uid();
        state.workers().put(uid, worker);
        byUid.put(uid, worker);
        neighboursOf(worker).add(uid);
    }

    void remove(PodWorker worker) {
        String uid = worker.pod().uid();
        state.workers().remove(uid);
        byUid.remove(uid);
        neighboursOf(worker).remove(uid);
    }

    /** Changes nothing, so that readers can use it too. */
    PodPass passOver(PodWorker worker) {
        return new PodPass(kubelets.get(worker.pod().nodeName()), worker, runtime, kernel.feed(), kernel.now());
    }

    /** Empty if the Pod is unknown or has ended. */
    Optional<PodPass> passOverLive(String podUid) {
        return find(podUid).filter(worker -> !worker.stage().hasEnded()).map(this::passOver);
    }

    private SortedSet<String> neighboursOf(PodWorker worker) {
        return uidsByNode.computeIfAbsent(worker.pod().nodeName(), node -> new TreeSet<>());
    }
}
