package dev.kubesim.engine.apiserver.kinds.inert;

import com.google.common.base.Ascii;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/** The rules of a FlowSchema. */
public final class FlowSchemaStrategy extends InertRules {
    private static final List<String> VERBS =
            List.of("create", "delete", "deletecollection", "get", "list", "patch", "proxy", "update", "watch");

    public FlowSchemaStrategy() {
        super(Format.DNS_SUBDOMAIN, "does not model priority and fairness");
    }

    @Override
    public JsonObject defaults(JsonObject schema) {
        return schema.update("spec", spec -> Defaults.number(spec, "matchingPrecedence", 1000));
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        spec.at("matchingPrecedence").atLeast(1, "must be a positive value");
        spec.at("matchingPrecedence").between(Long.MIN_VALUE, 10_000, "must not be greater than 10000");
        spec.at("distinguisherMethod").ifSet(method -> method.at("type").oneOf(List.of("ByNamespace", "ByUser")));
        Field level = spec.at("priorityLevelConfiguration").at("name");
        if (level.require("must reference a priority level")) {
            level.check(Format.DNS_SUBDOMAIN);
        }
        spec.at("rules").items().forEach(FlowSchemaStrategy::rule);
    }

    private static void rule(Field rule) {
        rule.at("subjects").require("subjects must contain at least one value");
        rule.at("subjects").items().forEach(FlowSchemaStrategy::subject);
        if (!rule.has("resourceRules") && !rule.has("nonResourceRules")) {
            rule.required("at least one of resourceRules and nonResourceRules has to be non-empty");
        }
        for (Field resources : rule.at("resourceRules").items()) {
            verbs(resources.at("verbs"));
            resources.at("apiGroups").require("resource rules must supply at least one api group");
            resources.at("resources").require("resource rules must supply at least one resource");
            if (!resources.at("clusterScope").isTrue()) {
                resources
                        .at("namespaces")
                        .require("resource rules that are not cluster scoped must supply at least one namespace");
            }
        }
        for (Field paths : rule.at("nonResourceRules").items()) {
            verbs(paths.at("verbs"));
            Field urls = paths.at("nonResourceURLs");
            urls.require("nonResourceURLs must contain at least one value");
            urls.items().stream()
                    .filter(url -> !url.is("*") && !url.text().startsWith("/"))
                    .forEach(url -> url.invalid(url.isEmpty() ? "must not be empty" : "must start with slash"));
        }
    }

    private static void subject(Field subject) {
        switch (subject.at("kind").text()) {
            case "ServiceAccount", "User", "Group" -> {
                String kind = subject.at("kind").text();
                String key = Ascii.toLowerCase(kind.charAt(0)) + kind.substring(1);
                if (subject.at(key).requireSet(key + " is required when subject kind is '" + kind + "'")) {
                    subject.at(key).at("name").require();
                }
            }
            default -> subject.at("kind").unsupported(List.of("Group", "ServiceAccount", "User"));
        }
    }

    private static void verbs(Field verbs) {
        if (verbs.require("verbs must contain at least one value")
                && verbs.texts().contains("*")) {
            if (verbs.size() > 1) {
                verbs.invalid("if '*' is present, must not specify other verbs");
            }
        } else if (!VERBS.containsAll(verbs.texts())) {
            verbs.unsupported(VERBS);
        }
    }
}
