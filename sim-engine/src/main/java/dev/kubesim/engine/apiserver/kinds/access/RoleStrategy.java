package dev.kubesim.engine.apiserver.kinds.access;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.model.JsonNull;
import java.util.stream.Stream;

/** The rules of a Role or a ClusterRole. */
public final class RoleStrategy extends KindRules {
    public RoleStrategy() {
        super(Format.PATH_SEGMENT);
    }

    @Override
    public boolean createsOnUpdate() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        root.at("rules").items().forEach(rule -> rule(rule, write.kind().isNamespaced()));
        Field selectors = root.at("aggregationRule").at("clusterRoleSelectors");
        if (root.has("aggregationRule")) {
            selectors.require("at least one clusterRoleSelector required if aggregationRule is non-nil");
        }
        for (Field selector : selectors.items()) {
            Selectors.label(selector);
            if (!Selectors.isValid(selector)) {
                selector.invalid(JsonNull.NULL, "invalid label selector.");
            }
        }
    }

    private static void rule(Field rule, boolean namespaced) {
        rule.at("verbs").require("verbs must contain at least one value");
        Field paths = rule.at("nonResourceURLs");
        if (paths.isEmpty()) {
            rule.at("apiGroups").require("resource rules must supply at least one api group");
            rule.at("resources").require("resource rules must supply at least one resource");
            return;
        }
        if (namespaced) {
            paths.invalid("namespaced rules cannot apply to non-resource URLs");
        }
        if (Stream.of("apiGroups", "resources", "resourceNames").anyMatch(rule::has)) {
            paths.invalid("rules cannot apply to both regular resources and non-resource URLs");
        }
    }
}
