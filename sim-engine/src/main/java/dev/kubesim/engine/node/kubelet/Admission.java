package dev.kubesim.engine.node.kubelet;

import com.google.common.base.Suppliers;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.model.HostPort;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.NodeAffinity;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** The kubelet's own check of a Pod, which matters for those that did not come through the scheduler. */
final class Admission {
    /** system-cluster-critical, from which a Pod is neither refused nor evicted under pressure. */
    static final int CRITICAL_PRIORITY = 2_000_000_000;

    /** CPU is in millicores. */
    record Shortage(String resource, long requested, long used, long capacity) {
        String message() {
            return "Node didn't have enough resource: " + resource + ", requested: " + requested + ", used: " + used
                    + ", capacity: " + capacity;
        }
    }

    private final Notices notices;
    private final PodManager pods;
    private final NodePressures nodePressures;

    Admission(Notices notices, PodManager pods, NodePressures nodePressures) {
        this.notices = notices;
        this.pods = pods;
        this.nodePressures = nodePressures;
    }

    /** pkg/kubelet/lifecycle/predicate.go, after the eviction manager's check. */
    Optional<Obstacle> refusal(PodPass pass) {
        return underPressure(pass)
                .or(() -> Sysctls.refusal(pass.pod))
                .or(() -> otherSystem(pass.pod))
                .or(() ->
                        shortage(pass).map(shortage -> new Obstacle("OutOf" + shortage.resource(), shortage.message())))
                .or(() -> failedPredicate(pass))
                .map(cause -> new Obstacle(cause.reason(), "Pod was rejected: " + cause.message()));
    }

    void noteRefusal(PodPass pass, Obstacle refusal) {
        if (pass.pod.priority() >= CRITICAL_PRIORITY && refusal.reason().startsWith("OutOf")) {
            notices.on(pass.pod, "a kubelet's eviction of other Pods to make room for a critical one is not simulated");
        }
    }

    private static Optional<Obstacle> otherSystem(Pod pod) {
        if (!pod.labels().string("kubernetes.io/os", "linux").equals("linux")) {
            return Optional.of(new Obstacle(
                    "PodOSSelectorNodeLabelDoesNotMatch",
                    "Failed to admit pod as the `kubernetes.io/os` label doesn't match node label"));
        }
        return pod.spec().object("os").string("name", "linux").equals("linux")
                ? Optional.empty()
                : Optional.of(
                        new Obstacle("PodOSNotSupported", "Failed to admit pod as the OS field doesn't match node OS"));
    }

    private Optional<Obstacle> underPressure(PodPass pass) {
        Set<Pressure> pressures = nodePressures.of(pass.kubelet);
        if (pressures.isEmpty()) {
            return Optional.empty();
        }
        boolean bearsMemoryPressure = !pass.pod.qosClass().equals("BestEffort")
                || pass.pod.tolerates(Taint.of(Taint.MEMORY_PRESSURE, "NoSchedule"));
        if (pass.pod.priority() >= CRITICAL_PRIORITY || (!pressures.contains(Pressure.DISK) && bearsMemoryPressure)) {
            return Optional.empty();
        }
        String conditions =
                pressures.stream().map(pressure -> pressure.condition).collect(Collectors.joining(" "));
        return Optional.of(new Obstacle("Evicted", "The node had condition: [" + conditions + "]. "));
    }

    /** The first resource of which the node has too little for what the Pod's spec now asks. */
    Optional<Shortage> shortage(PodPass pass) {
        // A node seldom has as many workers as it has places, and most Pods then need no look at the others.
        Supplier<List<PodWorker>> others = Suppliers.memoize(() -> othersOnNode(pass));
        int places = pass.kubelet.config().size().pods();
        if (pods.uidsOn(pass.kubelet).size() >= places && others.get().size() >= places) {
            return Optional.of(new Shortage("pods", 1, others.get().size(), places));
        }
        SortedMap<String, Quantity> requests = PodResources.requests(pass.pod);
        JsonObject allocatable = pass.kubelet.node().map(Node::allocatable).orElseGet(pass.kubelet.config()::capacity);
        for (Map.Entry<String, Quantity> request : requests.entrySet()) {
            String resource = request.getKey();
            // An extended resource that the node does not know may be the whole cluster's.
            if (request.getValue().signum() == 0 || (!allocatable.has(resource) && resource.contains("/"))) {
                continue;
            }
            Quantity used = others.get().stream()
                    .map(other -> other.allocatedRequests().getOrDefault(resource, Quantity.ZERO))
                    .reduce(Quantity.ZERO, Quantity::plus);
            Quantity capacity = allocatable.has(resource) ? Quantity.from(allocatable.get(resource)) : Quantity.ZERO;
            if (used.plus(request.getValue()).compareTo(capacity) > 0) {
                ToLongFunction<Quantity> unit = resource.equals("cpu") ? Quantity::millis : Quantity::value;
                return Optional.of(new Shortage(
                        resource,
                        unit.applyAsLong(request.getValue()),
                        unit.applyAsLong(used),
                        unit.applyAsLong(capacity)));
            }
        }
        return Optional.empty();
    }

    private Optional<Obstacle> failedPredicate(PodPass pass) {
        Node node = pass.kubelet.node().orElse(null);
        if (node != null && !NodeAffinity.allows(pass.pod.spec(), node)) {
            return predicate("NodeAffinity", "node(s) didn't match Pod's node affinity/selector");
        }
        List<HostPort> ports = HostPort.of(pass.pod);
        if (!ports.isEmpty()
                && othersOnNode(pass).stream()
                        .flatMap(other -> HostPort.of(other.pod()).stream())
                        .anyMatch(taken -> ports.stream().anyMatch(taken::conflictsWith))) {
            return predicate("NodePorts", "node(s) didn't have free ports for the requested pod ports");
        }
        if (node != null && node.taints().stream().anyMatch(taint -> taint.evicts() && !pass.pod.tolerates(taint))) {
            return predicate("TaintToleration", "node(s) had taints that the pod didn't tolerate");
        }
        return Optional.empty();
    }

    private static Optional<Obstacle> predicate(String name, String message) {
        return Optional.of(new Obstacle(name, "Predicate " + name + " failed: " + message));
    }

    private List<PodWorker> othersOnNode(PodPass pass) {
        return pods.on(pass.kubelet).stream()
                .filter(other -> other != pass.worker && other.isActive())
                .toList();
    }
}
