package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.Nodes;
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
        List<Pod> pods = injection.pods(pod -> nodes.inspector().pod(pod).isPresent()
                && !containers(pod, container).isEmpty());
        String probe = switch (fault) {
            case LIVENESS_FAILS -> "livenessProbe";
            case READINESS_FAILS -> "readinessProbe";
            default -> "";
        };
        if (!probe.isEmpty()
                && pods.stream()
                        .flatMap(pod -> containers(pod, container).stream())
                        .noneMatch(found -> found.json().has(probe))) {
            injection
                    .warnings()
                    .add(pods.get(0).name() + " has no " + probe
                            + ", so there is none to fail and nothing will happen");
        }
        long size = amount == null ? 0 : Math.round(injection.request().number(amount) * (double) unit);
        pods.forEach(pod -> nodes.setFault(injection.id(), pod, container, fault, size));
        if (!injection.request().lasts()) {
            nodes.clearFault(injection.id());
        }
        return Injection.refs(pods);
    }

    private static List<Container> containers(Pod pod, String name) {
        return Stream.concat(pod.initContainers().stream(), pod.containers().stream())
                .filter(container -> name.isEmpty() || container.name().equals(name))
                .toList();
    }
}
