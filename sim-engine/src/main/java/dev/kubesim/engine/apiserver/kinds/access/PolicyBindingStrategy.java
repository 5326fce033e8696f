package dev.kubesim.engine.apiserver.kinds.access;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The rules of a ValidatingAdmissionPolicyBinding. */
public final class PolicyBindingStrategy extends KindRules {
    public PolicyBindingStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject binding) {
        return binding.update("spec", spec -> spec.updateIfPresent("matchResources", MatchRules::defaults));
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        spec.at("policyName").require(Format.DNS_SUBDOMAIN);
        spec.at("paramRef").ifSet(PolicyBindingStrategy::parameters);
        MatchRules.resources(spec.at("matchResources"));
        Field actions = spec.at("validationActions");
        Set<String> seen = new TreeSet<>();
        for (Field action : actions.items()) {
            action.oneOf(List.of("Audit", "Deny", "Warn"));
            action.unique(seen);
        }
        if (seen.contains("Deny") && seen.contains("Warn")) {
            actions.invalid(
                    "must not contain both Deny and Warn (repeating the same validation failure information in the API"
                            + " response and headers serves no purpose)");
        }
        actions.require("at least one validation action is required");
    }

    private static void parameters(Field reference) {
        reference.at("name").checkUnlessEmpty(Format.PATH_SEGMENT);
        if (reference.has("name") && reference.has("selector")) {
            List.of("name", "selector")
                    .forEach(key -> reference.at(key).forbidden("name and selector are mutually exclusive"));
        } else if (!reference.has("name") && !reference.has("selector")) {
            reference.required("one of name or selector must be specified");
        }
        Selectors.label(reference.at("selector"));
        reference.at("parameterNotFoundAction").requireOneOf("Deny", "Allow");
    }
}
