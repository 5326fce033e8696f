package dev.kubesim.engine.apiserver.kinds.network;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Paths;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/** The rules of an IngressClass. */
public final class IngressClassStrategy extends KindRules {
    public IngressClassStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject ingressClass) {
        return ingressClass.update(
                "spec",
                spec -> spec.updateIfPresent("parameters", parameters -> parameters.withDefault("scope", "Cluster")));
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        root.at("spec").at("controller").atMostBytes(250);
        Paths.domainPrefixed(root.at("spec").at("controller"));
        root.at("spec").at("parameters").ifSet(parameters -> {
            IngressStrategy.typedReference(parameters);
            Field scope = parameters.at("scope");
            scope.oneOf(List.of("Cluster", "Namespace"));
            if (scope.is("Cluster")) {
                parameters.at("namespace").forbid("`parameters.scope` is set to 'Cluster'");
            } else if (scope.is("Namespace")
                    && parameters.at("namespace").requireSet("`parameters.scope` is set to 'Namespace'")) {
                parameters.at("namespace").check(Format.DNS_LABEL);
            }
        });
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        root.at("spec").at("controller").immutable(old.object("spec").get("controller"));
    }
}
