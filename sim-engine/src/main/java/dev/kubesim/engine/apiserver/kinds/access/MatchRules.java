package dev.kubesim.engine.apiserver.kinds.access;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** The rules of what a webhook or an admission policy applies to. */
final class MatchRules {
    private MatchRules() {}

    /** For a webhook, or a policy's or binding's match. */
    static JsonObject defaults(JsonObject match) {
        UnaryOperator<JsonObject> rule = given -> given.withDefault("scope", "*");
        return match.withDefault("matchPolicy", "Equivalent")
                .withDefault("namespaceSelector", JsonObject.EMPTY)
                .withDefault("objectSelector", JsonObject.EMPTY)
                .updateEach("rules", rule)
                .updateEach("resourceRules", rule)
                .updateEach("excludeResourceRules", rule);
    }

    static void resources(Field match) {
        match.at("matchPolicy").oneOfIfSet("Equivalent", "Exact");
        Selectors.label(match.at("namespaceSelector"));
        Selectors.label(match.at("objectSelector"));
        for (String list : List.of("resourceRules", "excludeResourceRules")) {
            for (Field rule : match.at(list).items()) {
                Set<String> names = new TreeSet<>();
                for (Field name : rule.at("resourceNames").items()) {
                    name.check(Format.PATH_SEGMENT);
                    name.unique(names);
                }
                rule(rule);
            }
        }
    }

    static void rule(Field rule) {
        aloneIfWildcard(rule.at("operations"), "operations");
        rule.at("operations")
                .items()
                .forEach(operation -> operation.oneOf(List.of("*", "CONNECT", "CREATE", "DELETE", "UPDATE")));
        aloneIfWildcard(rule.at("apiGroups"), "API groups");
        aloneIfWildcard(rule.at("apiVersions"), "API versions");
        rule.at("apiVersions").items().forEach(Field::require);
        Field resources = rule.at("resources");
        resources.require();
        resources.items().forEach(Field::require);
        List<String> names = resources.texts();
        if (names.size() > 1 && names.contains("*/*")) {
            resources.invalid("if '*/*' is present, must not specify other resources");
        }
        if (names.contains("*") && names.stream().anyMatch(name -> !name.equals("*") && !name.contains("/"))) {
            resources.invalid("if '*' is present, must not specify other resources without subresources");
        }
        rule.at("scope").oneOfIfSet("*", "Cluster", "Namespaced");
    }

    static void conditions(Field conditions, PolicyExpressions expressions) {
        Set<String> names = new TreeSet<>();
        conditions.atMostItems(64);
        for (Field condition : conditions.items()) {
            if (condition
                    .at("expression")
                    .holding(condition.at("expression").text().strip())
                    .require()) {
                expressions.check(condition.at("expression"), "bool");
            }
            condition.at("name").require(Format.QUALIFIED_NAME);
            condition.at("name").ifSet(name -> name.unique(names));
        }
    }

    private static void aloneIfWildcard(Field list, String what) {
        if (list.require() && list.size() > 1 && list.texts().contains("*")) {
            list.invalid("if '*' is present, must not specify other " + what);
        }
    }
}
