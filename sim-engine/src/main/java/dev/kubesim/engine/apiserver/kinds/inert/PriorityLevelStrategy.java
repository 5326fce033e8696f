package dev.kubesim.engine.apiserver.kinds.inert;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rules of a PriorityLevelConfiguration. */
public final class PriorityLevelStrategy extends InertRules {
    public PriorityLevelStrategy() {
        super(Format.DNS_SUBDOMAIN, "does not model priority and fairness");
    }

    @Override
    public JsonObject defaults(JsonObject level) {
        UnaryOperator<JsonObject> queuing = given -> Defaults.number(
                Defaults.number(Defaults.number(given, "handSize", 8), "queues", 64), "queueLengthLimit", 50);
        return level.update(
                "spec",
                spec -> spec.updateIfPresent(
                                "exempt",
                                exempt -> exempt.withDefault("nominalConcurrencyShares", 0)
                                        .withDefault("lendablePercent", 0))
                        .updateIfPresent(
                                "limited",
                                limited -> limited.withDefault("nominalConcurrencyShares", 30)
                                        .withDefault("lendablePercent", 0)
                                        .update(
                                                "limitResponse",
                                                response -> response.updateIfPresent("queuing", queuing))));
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        Field type = root.at("spec").at("type");
        Field limited = root.at("spec").at("limited");
        if (root.at("metadata").at("name").is("exempt") != type.is("Exempt")) {
            type.invalid("must be 'Exempt' if and only if `name` is 'exempt'");
        }
        type.oneOf(List.of("Exempt", "Limited"));
        if (type.is("Limited") && limited.requireSet("must not be empty when type is Limited")) {
            limited.at("nominalConcurrencyShares").atLeast(0, "must be positive");
            limited.at("lendablePercent").between(0, 100);
            response(limited.at("limitResponse"));
        }
    }

    private static void response(Field response) {
        Field queuing = response.at("queuing");
        response.at("type").oneOf(List.of("Queue", "Reject"));
        if (response.at("type").is("Reject")) {
            queuing.forbid("must be nil if limited.limitResponse.type is not Limited");
        } else if (response.at("type").is("Queue")
                && queuing.requireSet("must not be empty if limited.limitResponse.type is Limited")) {
            List.of("queueLengthLimit", "queues", "handSize")
                    .forEach(key -> queuing.at(key).atLeast(1, "must be positive"));
            long queues = queuing.at("queues").number();
            queuing.at("queues").between(Long.MIN_VALUE, 10_000_000, "must not be greater than 10000000");
            queuing.at("handSize")
                    .between(Long.MIN_VALUE, queues, "should not be greater than queues (" + queues + ")");
            long handSize = queuing.at("handSize").number();
            if (handSize > 0
                    && handSize <= queues
                    && LongMath.saturatedPow(queues, Ints.saturatedCast(handSize)) > 1L << 60) {
                queuing.at("handSize")
                        .invalid(
                                handSize,
                                "required entropy bits of deckSize " + queues + " and handSize " + handSize
                                        + " should not be greater than 60");
            }
        }
    }
}
