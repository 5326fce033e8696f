package dev.kubesim.engine.apiserver.kinds.policy;

import dev.kubesim.engine.apiserver.kinds.pod.PlacementRules;
import dev.kubesim.engine.apiserver.kinds.pod.PodWarnings;
import dev.kubesim.engine.apiserver.kinds.pod.ResourceRules;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Metadata;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.JsonObject;
import java.util.LinkedHashSet;
import java.util.Set;

/** The rules of a RuntimeClass. */
public final class RuntimeClassStrategy extends KindRules {
    public RuntimeClassStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public boolean createsOnUpdate() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        root.at("handler").check(Format.DNS_LABEL);
        ResourceRules.overhead(
                root.at("overhead").holding(root.at("overhead").at("podFixed").value()));
        Metadata.labels(root.at("scheduling").at("nodeSelector"));
        Field tolerations = root.at("scheduling").at("tolerations");
        PlacementRules.tolerations(tolerations.pretendChild("tolerations", tolerations.value()));
        Set<JsonObject> seen = new LinkedHashSet<>();
        for (Field toleration : tolerations.items()) {
            if (!seen.add(toleration.object().without("tolerationSeconds"))) {
                toleration.duplicateAs(Shown.internal(toleration.value(), "core.v1.Toleration"));
            }
        }
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        root.at("handler").immutable(old.get("handler"));
    }

    @Override
    protected void warn(Field root, Write write) {
        for (String label : root.object().at("scheduling", "nodeSelector").keys()) {
            PodWarnings.deprecationOf(label)
                    .ifPresent(message -> write.warnings().accept("scheduling.nodeSelector: " + message));
        }
    }
}
