package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.network.Network;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/**
 * Multiplies the rate of the steady clients.
 *
 * @param factor the default; 0 where it is fixed at that
 */
record LoadChange(String type, String summary, Definition.Span span, double factor) implements FaultType {
    private static final Parameter CLIENT =
            Parameter.text("traffic", "The client's name; by default, all of them", "", List.of());

    private Parameter multiplier() {
        return Parameter.number("factor", "What the rate is multiplied by", factor, 0.001, 10_000);
    }

    @Override
    public Definition definition() {
        return new Definition(
                type,
                summary,
                Definition.Aim.NONE,
                span,
                "The clients go back to their own rate.",
                factor == 0 ? List.of(CLIENT) : List.of(CLIENT, multiplier()));
    }

    @Override
    public List<ObjectRef> inject(Injection injection) {
        String client = injection.request().text(CLIENT);
        Network network = injection.parts().network();
        if (!client.isEmpty()
                && network.traffic().clients().stream()
                        .noneMatch(known -> known.string("name").equals(client))) {
            throw new BadInputException("traffic: there is no client called \"" + client + "\"");
        }
        List<ObjectRef> affected = client.isEmpty() ? List.of() : List.of(clientRef(client));
        List<Double> before = rates(network);
        if (injection.request().lasts()) {
            network.faults()
                    .scaleLoad(injection.id(), client, injection.request().number(multiplier()));
        }
        if (rates(network).equals(before) && !injection.endsAny(affected)) {
            injection
                    .effect()
                    .noneYet(
                            !injection.request().lasts()
                                    ? "there is no load-spike or load-stop to end"
                                    : before.isEmpty()
                                            ? "there is no steady traffic yet"
                                            : "every client's rate stays as it was");
        }
        return affected;
    }

    static ObjectRef clientRef(String name) {
        return new ObjectRef("Traffic", "", name);
    }

    /** From the factors, since the clients themselves take a change up only in a later step. */
    private static List<Double> rates(Network network) {
        return network.traffic().clients().stream()
                .map(client -> ((JsonNumber) client.get("requestsPerSecond")).doubleValue()
                        * network.faults().loadFactor(client.string("name")))
                .toList();
    }

    @Override
    public boolean ends(Fault other, List<ObjectRef> affected) {
        return span == Definition.Span.ONCE_OR_LASTING
                && other.request().type() instanceof LoadChange
                && (affected.isEmpty() || affected.equals(other.affected()));
    }
}
