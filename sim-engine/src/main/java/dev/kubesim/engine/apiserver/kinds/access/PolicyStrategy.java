package dev.kubesim.engine.apiserver.kinds.access;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Locale;

/** The rules of a ValidatingAdmissionPolicy. */
public final class PolicyStrategy extends KindRules {
    public PolicyStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject policy) {
        return policy.update(
                "spec",
                spec -> spec.withDefault("failurePolicy", "Fail")
                        .updateIfPresent("matchConstraints", MatchRules::defaults));
    }

    @Override
    public JsonObject prepare(JsonObject policy, Write write) {
        return write.old() == null ? policy.with("status", JsonObject.EMPTY) : policy;
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        spec.at("failurePolicy").oneOf(List.of("Fail", "Ignore"));
        spec.at("paramKind").ifSet(kind -> {
            kind.at("apiVersion").require();
            if (kind.at("kind").require()
                    && !Format.DNS_1035_LABEL.accepts(kind.at("kind").text().toLowerCase(Locale.ROOT))) {
                kind.at("kind")
                        .invalid("may have mixed case, but should otherwise match: "
                                + String.join(
                                        ",",
                                        Format.DNS_1035_LABEL.problems(
                                                kind.at("kind").text().toLowerCase(Locale.ROOT))));
            }
        });
        if (spec.at("matchConstraints").requireSet("")) {
            MatchRules.resources(spec.at("matchConstraints"));
            spec.at("matchConstraints").at("resourceRules").require();
        }
        MatchRules.conditions(spec.at("matchConditions"), PolicyStrategy::condition);
        for (Field variable : spec.at("variables").items()) {
            if (variable.at("name").require("name is not specified")
                    && !Format.C_IDENTIFIER.accepts(variable.at("name").text())) {
                variable.at("name").invalid("must be a valid CEL identifier");
            }
            expression(variable.at("expression"));
        }
        if (spec.at("validations").isEmpty() && spec.at("auditAnnotations").isEmpty()) {
            List.of("validations", "auditAnnotations")
                    .forEach(key ->
                            spec.at(key).required("validations or auditAnnotations must contain at least one item"));
        }
        spec.at("validations").items().forEach(PolicyStrategy::validation);
    }

    static void condition(Field expression) {
        expression(expression);
    }

    private static void validation(Field validation) {
        Field message = validation.at("message");
        expression(validation.at("expression"));
        validation.at("messageExpression").ifSet(PolicyStrategy::expression);
        if (message.isSet() && message.text().isBlank()) {
            message.invalid("must be non-empty if specified");
        } else if (message.text().strip().contains("\n")) {
            message.invalid("must not contain line breaks");
        }
        validation.at("reason").oneOfIfSet("Forbidden", "Invalid", "RequestEntityTooLarge");
    }

    private static void expression(Field expression) {
        if (expression.text().isBlank()) {
            expression.required("expression is not specified");
        }
    }
}
