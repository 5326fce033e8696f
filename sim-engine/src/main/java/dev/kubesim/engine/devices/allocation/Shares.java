package dev.kubesim.engine.devices.allocation;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** How much of a device's capacities a request takes. */
final class Shares {
    private Shares() {}

    /** Empty where the policy allows no amount that large. A request that names none takes the default, or all. */
    static Optional<Quantity> amount(Json requested, JsonObject capacity) {
        JsonObject policy = capacity.object("requestPolicy");
        if (requested.isNull()) {
            return Optional.of(Quantity.from(policy.has("default") ? policy.get("default") : capacity.get("value")));
        }
        Quantity wanted = Quantity.from(requested);
        if (policy.has("validRange")) {
            return withinRange(wanted, policy.object("validRange"));
        } else if (policy.has("validValues")) {
            return policy.array("validValues").items().stream()
                    .map(Quantity::from)
                    .filter(valid -> valid.compareTo(wanted) >= 0)
                    .findFirst();
        }
        return Optional.of(wanted);
    }

    /** With min 1Gi and step 2Gi, 500Mi becomes 1Gi and 2Gi becomes 3Gi. */
    private static Optional<Quantity> withinRange(Quantity wanted, JsonObject range) {
        Quantity least = Quantity.from(range.get("min"));
        Quantity rounded = least.max(wanted);
        if (range.has("step")) {
            BigDecimal step = Quantity.from(range.get("step")).amount();
            BigDecimal steps = rounded.minus(least).amount().divide(step, 0, RoundingMode.CEILING);
            rounded = Quantity.of(least.amount().add(step.multiply(steps)), Quantity.Format.BINARY_SI);
        }
        return Optional.of(rounded)
                .filter(amount -> !range.has("max") || amount.compareTo(Quantity.from(range.get("max"))) <= 0);
    }
}
