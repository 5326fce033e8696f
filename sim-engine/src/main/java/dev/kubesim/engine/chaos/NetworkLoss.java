package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import java.util.List;

/** Loses a share of the connections to and from a part of the network. */
final class NetworkLoss implements FaultType {
    private static final Parameter PERCENT = Parameter.number("percent", "The share that is lost", 50, 0.001, 100);

    @Override
    public Definition definition() {
        return new Definition(
                "network-loss",
                "Loses a share of the target's connections; with no target, of everyone's.",
                Definition.Aim.NETWORK,
                Definition.Span.LASTING,
                "The loss ends.",
                PERCENT);
    }

    @Override
    public List<ObjectRef> inject(Injection injection) {
        Injection.Reach reach = injection.reach(injection.request().target(), "target");
        injection
                .parts()
                .network()
                .faults()
                .loss(injection.id(), reach.scope(), injection.request().number(PERCENT));
        return reach.affected();
    }
}
