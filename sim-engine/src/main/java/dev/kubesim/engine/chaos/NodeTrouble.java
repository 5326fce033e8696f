package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.machine.NodeFault;
import java.util.List;

/** Something wrong with a whole node. */
record NodeTrouble(Definition definition, NodeFault fault) implements FaultType {
    NodeTrouble(String type, String summary, NodeFault fault) {
        this(
                new Definition(
                        type,
                        summary,
                        Definition.Aim.NODE,
                        Definition.Span.LASTING,
                        "The node recovers; node-restore does the same."),
                fault);
    }

    @Override
    public List<ObjectRef> inject(Injection injection) {
        String node = injection.node(name -> injection.hasPower(name) && !injection.repeatsOn(Injection.nodeRef(name)));
        if (!injection.hasPower(node)) {
            injection.effect().noneYet(node + " is already off");
        } else if (injection.repeatsOn(Injection.nodeRef(node))) {
            injection.effect().noneYet(node + " already has this fault");
        }
        injection.parts().nodes().setFault(injection.id(), node, fault);
        return List.of(Injection.nodeRef(node));
    }
}
