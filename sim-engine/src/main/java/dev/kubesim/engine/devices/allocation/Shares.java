package dev.kubesim.engine.devices.allocation;

import dev.kubesim.engine.model.Device;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.function.Function;

/** How much of a device's capacities a request takes. */
final class Shares {
    private Shares() {}

    /** Why the device cannot give what is requested, when {@code consumed} of each capacity is gone. */
    static Optional<String> shortage(JsonObject requests, Device device, Function<String, Quantity> consumed) {
        for (String name : requests.keys()) {
            if (!device.capacities().has(name)) {
                return Optional.of("it has no capacity " + name);
            }
        }
        for (String name : device.capacities().keys()) {
            Quantity amount =
                    amount(requests.get(name), device.capacities().object(name)).orElse(null);
            Quantity left = device.capacity(name).minus(consumed.apply(name));
            if (amount == null || (amount.signum() < 0 && device.isShareable())) {
                return Optional.of("its request policy does not allow " + requests.string(name) + " of " + name);
            } else if (amount.compareTo(left) > 0) {
                return Optional.of("it has " + left + " of " + name + " left, and the request takes " + amount);
            }
        }
        return Optional.empty();
    }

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
