package dev.kubesim.engine.insight;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Service;
import dev.kubesim.engine.network.Peer;
import dev.kubesim.engine.node.kubelet.Inspector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Why requests to a Service fail. */
final class ServiceDiagnosis {
    private ServiceDiagnosis() {}

    static List<Cause> of(Service service, Sources sources) {
        ServiceHealth health = ServiceHealth.of(service, sources);
        if (health.isReachable()) {
            return List.of();
        }
        List<Pod> pods = !service.selectsPods()
                ? List.of()
                : sources.store().select(Kinds.POD, service.namespace(), service.selector()).stream()
                        .filter(Pod::isActive)
                        .toList();
        List<Pod> ready = pods.stream().filter(Pod::isReady).toList();
        List<Cause> causes = new ArrayList<>(ofPorts(
                service,
                ready.stream()
                        .filter(pod -> sources.nodes().isReachable(pod.nodeName()))
                        .toList(),
                sources));
        if (health.readyEndpoints() > 0) {
            causes.addAll(WorkloadDiagnosis.ofPods(ready, sources));
            return List.of(Cause.of(
                            service,
                            "RequestsFailing",
                            "Requests to Service " + service.name() + " fail: " + health.failure())
                    .because(causes));
        }
        if (pods.isEmpty()) {
            causes.add(noPods(service, sources.store()));
        } else if (ready.isEmpty()) {
            causes.add(
                    Cause.of(service, "PodsNotReady", "None of the " + pods.size() + " Pods that it selects is ready")
                            .because(WorkloadDiagnosis.ofPods(pods, sources)));
        }
        causes.addAll(Cause.ifStopped(new SystemComponent.Controller("endpoint-slice-controller"), sources));
        return List.of(Cause.of(service, "NoEndpoints", "Service " + service.name() + " has no ready endpoints")
                .because(causes));
    }

    private static Cause noPods(Service service, StoreReader store) {
        if (!service.selectsPods()) {
            return Cause.of(
                    service, "NoSelector", "It has no selector, and nobody has written an EndpointSlice for it");
        }
        List<String> keys = service.spec().object("selector").keys();
        store.meter().charge((1000 + 20L * keys.size()) * store.count(Kinds.POD));
        String others = store.list(Kinds.POD, service.namespace()).stream()
                .filter(pod -> keys.stream().anyMatch(pod.labels()::has))
                .map(pod -> Cells.labels(pod.labels().without(Deployment.TEMPLATE_HASH)))
                .distinct()
                .limit(3)
                .collect(Collectors.joining("; "));
        return Cause.of(
                service,
                "SelectorMatchesNoPods",
                "No Pod has the labels " + service.selector()
                        + (others.isEmpty() ? "" : ". There are Pods with " + others));
    }

    /** The first reason of each sort for which a port does not answer on a ready Pod. */
    private static Collection<Cause> ofPorts(Service service, List<Pod> pods, Sources sources) {
        Map<String, Cause> causes = new LinkedHashMap<>();
        for (Service.Port port : service.ports()) {
            pods.forEach(pod ->
                    ofPort(service, port, pod, sources).ifPresent(cause -> causes.putIfAbsent(cause.reason(), cause)));
        }
        return causes.values();
    }

    private static Optional<Cause> ofPort(Service service, Service.Port port, Pod pod, Sources sources) {
        sources.kernel().meter().charge(3000L * pod.containers().size());
        OptionalInt target = port.targetOn(pod);
        if (target.isEmpty()) {
            return Optional.of(Cause.of(
                    service,
                    "TargetPortNotFound",
                    "No container of Pod " + pod.name() + " has a port called "
                            + port.json().get("targetPort")));
        }
        Optional<String> obstacle = sources.network().obstacle(Peer.OUTSIDE, pod, target.getAsInt(), port.protocol());
        if (obstacle.isPresent()) {
            return Optional.of(Cause.of(
                    pod,
                    "TrafficBlocked",
                    "Packets from outside to Pod " + pod.name() + " are dropped: " + obstacle.get()));
        }
        List<Inspector.ContainerState> running = sources.nodes().pod(pod).stream()
                .flatMap(state -> state.containers().stream())
                .filter(Inspector.ContainerState::running)
                .toList();
        boolean open = running.stream()
                .flatMap(container -> container.openPorts().stream())
                .anyMatch(found -> !found.loopbackOnly() && (found.port() == target.getAsInt() || found.port() <= 0));
        return open || running.isEmpty()
                ? Optional.empty()
                : Optional.of(Cause.of(
                        pod,
                        "TargetPortClosed",
                        "The Service sends to port " + target.getAsInt() + " of Pod " + pod.name() + ", but "
                                + ContainerDiagnosis.openPorts(running.get(0))));
    }
}
