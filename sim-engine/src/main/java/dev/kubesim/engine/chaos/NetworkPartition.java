package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.network.Faults;
import java.util.List;

/** Drops every packet between two parts of the network. */
final class NetworkPartition implements FaultType {
    private static final Parameter TO =
            Parameter.structure("to", "object", "The other side, as a target; by default, everything else");

    @Override
    public Definition definition() {
        return new Definition(
                "network-partition",
                "Drops every packet between the target and another side.",
                Definition.Aim.NETWORK,
                Definition.Span.LASTING,
                "Packets pass again.",
                TO);
    }

    @Override
    public List<ObjectRef> inject(Injection injection) {
        Target other = new Target(TO.in(injection.request().json()).asObject());
        other.check(definition(), TO.name());
        Target target = injection.request().target();
        Injection.Reach side = injection.reach(
                target.json().isEmpty()
                        ? new Target(JsonObject.of(
                                "node",
                                injection.node(node ->
                                        injection.hasPower(node) && !injection.repeatsOn(Injection.nodeRef(node)))))
                        : target,
                "target");
        Faults.Scope otherSide = injection.reach(other, TO.name()).scope();
        Faults faults = injection.parts().network().faults();
        if (faults.hasPartition(side.scope(), otherSide)) {
            injection.effect().noneYet("these sides are already cut off from each other");
        }
        faults.partition(injection.id(), side.scope(), otherSide);
        return side.affected();
    }
}
