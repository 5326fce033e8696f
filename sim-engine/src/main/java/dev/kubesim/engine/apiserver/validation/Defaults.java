package dev.kubesim.engine.apiserver.validation;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import java.math.RoundingMode;

/** Fills in fields that Go holds by value, for which the zero value means "not given". */
public final class Defaults {
    private Defaults() {}

    public static JsonObject text(JsonObject object, String key, String value) {
        return object.string(key).isEmpty() ? object.with(key, value) : object;
    }

    public static JsonObject number(JsonObject object, String key, int value) {
        return object.integer(key) == 0 ? object.with(key, value) : object;
    }

    public static JsonObject protocol(JsonObject port) {
        return text(port, "protocol", "TCP");
    }

    /** Rounds a list of resources up to thousandths. */
    public static JsonObject roundedUp(JsonObject resources) {
        return resources.mapValues((name, amount) -> {
            Quantity quantity = Quantity.from(amount);
            return quantity.amount().stripTrailingZeros().scale() <= 3
                    ? amount
                    : Json.of(Quantity.of(quantity.amount().setScale(3, RoundingMode.UP), quantity.format())
                            .toString());
        });
    }

    /** For {@code {limits, requests}}. */
    public static JsonObject requirements(JsonObject resources) {
        return resources
                .updateIfPresent("limits", Defaults::roundedUp)
                .updateIfPresent("requests", Defaults::roundedUp);
    }
}
