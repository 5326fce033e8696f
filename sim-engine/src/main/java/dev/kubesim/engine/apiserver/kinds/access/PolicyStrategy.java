package dev.kubesim.engine.apiserver.kinds.access;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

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
            Field apiVersion = kind.at("apiVersion");
            if (apiVersion.require()) {
                List<String> parts = Splitter.on('/').splitToList(apiVersion.text());
                if (parts.size() > 2) {
                    apiVersion.invalid("unexpected GroupVersion string: " + apiVersion.text());
                } else {
                    apiVersion.holding(parts.size() == 2 ? parts.get(0) : "").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
                    apiVersion.holding(parts.get(parts.size() - 1)).check(Format.DNS_1035_LABEL);
                }
            }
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
        PolicyExpressions expressions = new PolicyExpressions(spec.has("paramKind"));
        MatchRules.conditions(spec.at("matchConditions"), expressions);
        spec.at("variables").items().forEach(expressions::define);
        if (spec.at("validations").isEmpty() && spec.at("auditAnnotations").isEmpty()) {
            List.of("validations", "auditAnnotations")
                    .forEach(key ->
                            spec.at(key).required("validations or auditAnnotations must contain at least one item"));
        }
        spec.at("validations").items().forEach(validation -> validation(validation, expressions));
        Set<String> keys = new TreeSet<>();
        for (Field annotation : spec.at("auditAnnotations").items()) {
            String policy = root.at("metadata").at("name").text();
            if (policy.isEmpty()) {
                annotation.at("key").invalid("requires metadata.name be non-empty");
            } else {
                annotation
                        .at("key")
                        .holding(policy + "/" + annotation.at("key").text())
                        .check(Format.QUALIFIED_NAME);
            }
            expressions.check(annotation.at("valueExpression"), "");
            annotation.at("key").unique(keys);
        }
    }

    private static void validation(Field validation, PolicyExpressions expressions) {
        Field message = validation.at("message");
        expressions.check(validation.at("expression"), "bool");
        validation.at("messageExpression").ifSet(expression -> expressions.check(expression, "string"));
        if (message.isSet() && message.text().isBlank()) {
            message.invalid("must be non-empty if specified");
        } else if (message.text().strip().contains("\n")) {
            message.invalid("must not contain line breaks");
        }
        validation.at("reason").oneOfIfSet("Forbidden", "Invalid", "RequestEntityTooLarge");
    }
}
