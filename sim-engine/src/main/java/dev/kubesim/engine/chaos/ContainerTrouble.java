package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.Nodes;
import dev.kubesim.engine.node.kubelet.Inspector;
import dev.kubesim.engine.node.runtime.ContainerFault;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something wrong inside the containers of the Pods that match now. It outlasts restarts, but not the Pod.
 *
 * @param unit what one of the parameter is in the runtime's own measure
 */
record ContainerTrouble(
        String type,
        String summary,
        ContainerFault.Type fault,
        @Nullable Parameter amount,
        long unit) implements FaultType {
    ContainerTrouble(String type, String summary, ContainerFault.Type fault) {
        this(type, summary, fault, null, 0);
    }

    @Override
    public Definition definition() {
        return new Definition(
                type,
                summary,
                Definition.Aim.CONTAINERS,
                fault == ContainerFault.Type.CRASH ? Definition.Span.ONCE_OR_LASTING : Definition.Span.LASTING,
                "The container behaves again. Replacing the Pod also ends it.",
                amount == null ? List.of() : List.of(amount));
    }

    @Override
    public List<ObjectRef> inject(Injection injection) {
        Nodes nodes = injection.parts().nodes();
        String container = injection.request().target().container();
        List<Pod> aimedAt = injection.pods(
                pod -> nodes.inspector().pod(pod).isPresent()
                        && !containers(pod, container).isEmpty(),
                pod -> canSuffer(pod, container)
                        && !exposed(pod, container, nodes).isEmpty());
        List<Pod> pods =
                aimedAt.stream().filter(pod -> canSuffer(pod, container)).toList();
        if (pods.isEmpty()) {
            injection
                    .effect()
                    .none(aimedAt.get(0).name() + " has no " + probe()
                            + ", so there is none to fail and nothing will happen");
            return Injection.refs(aimedAt);
        } else if (pods.size() < aimedAt.size()) {
            injection
                    .effect()
                    .warn("no " + probe() + " in " + (aimedAt.size() - pods.size()) + " of the " + aimedAt.size()
                            + " Pods");
        }
        if (pods.stream().allMatch(pod -> exposed(pod, container, nodes).isEmpty())) {
            boolean runs = !running(pods.get(0), container, nodes).isEmpty();
            injection
                    .effect()
                    .noneYet(pods.get(0).name() + (runs ? " already has this fault" : " has no running container"));
        }
        strike(injection, pods, container);
        return Injection.refs(pods);
    }

    private void strike(Injection injection, List<Pod> pods, String container) {
        Nodes nodes = injection.parts().nodes();
        long size = amount == null ? 0 : Math.round(injection.request().number(amount) * (double) unit);
        List<Inspector.ContainerState> before = pods.stream()
                .flatMap(pod -> running(pod, container, nodes).stream())
                .toList();
        pods.forEach(pod -> nodes.setFault(injection.id(), pod, container, fault, size));
        if (!injection.request().lasts()) {
            nodes.clearFault(injection.id());
            int after = pods.stream()
                    .mapToInt(pod -> running(pod, container, nodes).size())
                    .sum();
            if (after > 0 && after == before.size()) {
                injection.effect().none(pods.get(0).name() + " started at this very instant; let the clock move first");
            }
        }
    }

    @Override
    public boolean endsWithItsPods() {
        return true;
    }

    /** "" unless it is a probe that fails. */
    private String probe() {
        return switch (fault) {
            case LIVENESS_FAILS -> "livenessProbe";
            case READINESS_FAILS -> "readinessProbe";
            default -> "";
        };
    }

    private boolean canSuffer(Pod pod, String container) {
        return probe().isEmpty()
                || containers(pod, container).stream()
                        .anyMatch(found -> found.json().has(probe()));
    }

    /** The containers that it would change now. Memory and CPU add up, but a probe cannot fail twice over. */
    private List<Inspector.ContainerState> exposed(Pod pod, String container, Nodes nodes) {
        return running(pod, container, nodes).stream()
                .filter(state -> probe().isEmpty() || !state.faults().contains(fault))
                .toList();
    }

    private static List<Inspector.ContainerState> running(Pod pod, String container, Nodes nodes) {
        return nodes.inspector().pod(pod).stream()
                .flatMap(state -> state.containers().stream())
                .filter(state ->
                        state.running() && (container.isEmpty() || state.name().equals(container)))
                .toList();
    }

    private static List<Container> containers(Pod pod, String name) {
        return Stream.concat(pod.initContainers().stream(), pod.containers().stream())
                .filter(container -> name.isEmpty() || container.name().equals(name))
                .toList();
    }
}
