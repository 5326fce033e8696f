package dev.kubesim.engine.apiserver.kinds.core;

import dev.kubesim.engine.apiserver.rules.Strategy;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;
import java.util.function.UnaryOperator;

/** For a kind that is stored, and warned of, but to which nothing in a simulation reacts. */
public final class InertStrategy extends KindRules {
    private final String why;
    private final UnaryOperator<JsonObject> specDefaults;

    private InertStrategy(Format nameFormat, String why, UnaryOperator<JsonObject> specDefaults) {
        super(nameFormat);
        this.why = why;
        this.specDefaults = specDefaults;
    }

    public static Strategy apiService() {
        return new InertStrategy(
                Format.PATH_SEGMENT,
                "does not forward requests to extension API servers",
                spec -> spec.updateIfPresent("service", service -> service.withDefault("port", 443)));
    }

    public static Strategy flowSchema() {
        return new InertStrategy(
                Format.DNS_SUBDOMAIN,
                "does not model priority and fairness",
                spec -> Defaults.number(spec, "matchingPrecedence", 1000));
    }

    public static Strategy priorityLevel() {
        UnaryOperator<JsonObject> queuing = given -> Defaults.number(
                Defaults.number(Defaults.number(given, "handSize", 8), "queues", 64), "queueLengthLimit", 50);
        return new InertStrategy(
                Format.DNS_SUBDOMAIN,
                "does not model priority and fairness",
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
    public JsonObject defaults(JsonObject object) {
        return object.update("spec", specDefaults);
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    protected void warn(Field root, Write write) {
        write.warnings().accept(write.kind().name() + " is stored but has no effect: KubeSim " + why);
    }
}
