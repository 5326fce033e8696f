package dev.kubesim.engine.chaos;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.machine.NodeFault;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.node.Nodes;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** Adds a machine, for good or for a while. */
final class NodeAdd implements FaultType {
    private static final Parameter CPU =
            Parameter.text("cpu", "Its allocatable CPU; by default, that of the other nodes", "", List.of());
    private static final Parameter MEMORY =
            Parameter.text("memory", "Its allocatable memory; by default, that of the other nodes", "", List.of());
    private static final Parameter PODS =
            Parameter.integer("pods", "How many Pods it takes; by default, as many as the other nodes", 0, 1, 250);
    private static final Parameter LABELS = Parameter.structure("labels", "object", "Labels beside the usual ones");
    private static final Parameter TAINTS =
            Parameter.structure("taints", "array", "Taints, each {key, value?, effect}");

    @Override
    public Definition definition() {
        return new Definition(
                "node-add",
                "Adds a node, called by the target's name or the next number.",
                Definition.Aim.NODE,
                Definition.Span.ONCE_OR_LASTING,
                "One that was added for a duration is switched off and deleted.",
                CPU,
                MEMORY,
                PODS,
                LABELS,
                TAINTS);
    }

    @Override
    public List<ObjectRef> inject(Injection injection) {
        FaultRequest request = injection.request();
        Nodes nodes = injection.parts().nodes();
        if (nodes.inspector().nodeNames().size() >= injection.maxNodes()) {
            throw new BadInputException("this simulation may have at most " + injection.maxNodes() + " nodes");
        }
        Settings.NodeSize usual = injection.parts().kernel().settings().node();
        Settings.NodeSize size = new Settings.NodeSize(
                request.json().string(CPU.name(), usual.cpu()),
                request.json().string(MEMORY.name(), usual.memory()),
                request.json().integer(PODS.name(), usual.pods()));
        return List.of(Injection.nodeRef(nodes.addNode(
                request.target().node(),
                size,
                LABELS.in(request.json()).asObject(),
                TAINTS.in(request.json()).asArray())));
    }

    @Override
    public void heal(Fault fault, Breakables parts) {
        String name = fault.affected().get(0).name();
        parts.nodes().setFault("removed", name, NodeFault.POWER_OFF);
        try {
            parts.api()
                    .find(Kinds.NODE, ObjectKey.clusterScoped(name))
                    .ifPresent(node -> parts.api().delete(Kinds.NODE, node));
        } catch (ApiException refusal) {
            parts.kernel()
                    .feed()
                    .emit(
                            EventType.CHAOS,
                            fault.affected().get(0),
                            "The node is off, but its object stays: " + refusal.getMessage(),
                            fault.toJson(false));
        }
    }
}
