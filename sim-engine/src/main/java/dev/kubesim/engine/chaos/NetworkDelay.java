package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import java.util.List;

/** Slows every round trip to and from a part of the network. */
final class NetworkDelay implements FaultType {
    private static final Parameter DELAY =
            Parameter.integer("delayMillis", "What it adds to a round trip", 500, 1, 600_000);

    @Override
    public Definition definition() {
        return new Definition(
                "network-delay",
                "Delays the target's packets; with no target, everyone's.",
                Definition.Aim.NETWORK,
                Definition.Span.LASTING,
                "The delay ends.",
                DELAY);
    }

    @Override
    public List<ObjectRef> inject(Injection injection) {
        Injection.Reach reach = injection.reach(injection.request().target(), "target");
        injection
                .parts()
                .network()
                .faults()
                .delay(injection.id(), reach.scope(), injection.request().integer(DELAY));
        return reach.affected();
    }
}
