package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import java.util.List;

/** Heals a node, or with no target every node. */
final class NodeRestore implements FaultType {
    @Override
    public Definition definition() {
        return new Definition(
                "node-restore",
                "Heals a node's kill, partition and pressure; with no target, every node's.",
                Definition.Aim.NODE,
                Definition.Span.ONCE,
                "There is nothing to heal.");
    }

    @Override
    public List<ObjectRef> inject(Injection injection) {
        String node = injection.request().target().node();
        List<ObjectRef> affected = node.isEmpty() ? List.of() : List.of(Injection.nodeRef(injection.node(any -> true)));
        if (!injection.endsAny(affected)) {
            injection
                    .effect()
                    .none((node.isEmpty() ? "no node has a" : node + " has no")
                            + " kill, partition or pressure to heal");
        }
        return affected;
    }

    @Override
    public boolean ends(Fault other, List<ObjectRef> affected) {
        return other.request().type() instanceof NodeTrouble
                && (affected.isEmpty() || affected.equals(other.affected()));
    }
}
