package dev.kubesim.engine.apiserver.kinds.resource;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.model.Quantity;
import java.util.List;

/** The rules of the policy by which claims take shares of a device's capacity. */
final class RequestPolicy {
    private static final int MAX_VALID_VALUES = 10;

    private RequestPolicy() {}

    static void check(Field policy, Quantity capacity) {
        Field fallback = policy.at("default");
        if (!policy.at("validValues").isEmpty() && policy.has("validRange")) {
            policy.forbidden(
                    "exactly one policy can be specified, cannot specify \"validValues\" and \"validRange\" at the same time");
        } else if (!policy.at("validValues").isEmpty() && fallback.requireSet("required when validValues is defined")) {
            values(policy.at("validValues"), amount(fallback), capacity);
        } else if (policy.has("validRange") && fallback.requireSet("required when validRange is defined")) {
            range(policy.at("validRange"), amount(fallback), capacity);
        }
    }

    private static void values(Field values, Quantity fallback, Quantity capacity) {
        List<Quantity> amounts =
                values.items().stream().map(RequestPolicy::amount).toList();
        for (int index = 1; index < amounts.size(); index++) {
            if (amounts.get(index - 1).compareTo(amounts.get(index)) > 0) {
                values.item(index).invalid("values must be sorted in ascending order");
            }
        }
        DeviceNames.set(
                values,
                MAX_VALID_VALUES,
                "",
                value -> atMost(value, amount(value), capacity, "option is larger than capacity value"));
        if (!amounts.contains(fallback)) {
            values.invalid(fallback.toString(), "default value is not valid according to the requestPolicy");
        }
    }

    private static void range(Field range, Quantity fallback, Quantity capacity) {
        if (!range.at("min").requireSet("required when validRange is defined")) {
            return;
        }
        Quantity least = amount(range.at("min"));
        atMost(range.at("min"), least, capacity, "min is larger than capacity value");
        if (fallback.compareTo(least) < 0) {
            range.at("min").invalid(fallback.toString(), "default is less than min: " + least);
        }
        range.at("max").ifSet(most -> {
            atMost(most, least, amount(most), "min is larger than max");
            atMost(most, amount(most), capacity, "max is larger than capacity value");
            atMost(most, fallback, amount(most), "default is more than max");
        });
        Field step = range.at("step");
        if (step.isSet() && amount(step).signum() <= 0) {
            step.invalid("must be greater than zero");
        } else if (step.isSet()) {
            if (least.plus(amount(step)).compareTo(capacity) > 0) {
                step.invalid("one step " + least.plus(amount(step)) + " is larger than capacity value: " + capacity);
            }
            onAStep(step, fallback, least);
            range.at("max").ifSet(most -> onAStep(step, amount(most), least));
        }
    }

    private static void onAStep(Field step, Quantity value, Quantity least) {
        if (value.minus(least).amount().remainder(amount(step).amount()).signum() != 0) {
            step.invalid(
                    value.toString(),
                    "value is not a multiple of a given step (" + amount(step) + ") from (" + least + ")");
        }
    }

    private static void atMost(Field field, Quantity value, Quantity limit, String complaint) {
        if (value.compareTo(limit) > 0) {
            field.invalid(value.toString(), complaint + ": " + limit);
        }
    }

    private static Quantity amount(Field field) {
        return Quantity.from(field.value());
    }
}
