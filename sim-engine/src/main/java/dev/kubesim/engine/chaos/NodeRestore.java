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
        return injection.request().target().node().isEmpty() ? List.of() : List.of(Injection.nodeRef(injection.node()));
    }

    @Override
    public boolean ends(Fault other, List<ObjectRef> affected) {
        return other.request().type() instanceof NodeTrouble
                && (affected.isEmpty() || affected.equals(other.affected()));
    }
}
