package dev.kubesim.engine.apiserver.kinds.workload;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;

/** The rules of a ControllerRevision. */
public final class ControllerRevisionStrategy extends KindRules {
    public ControllerRevisionStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    protected void check(Field root, Write write) {
        if (write.old() == null
                && root.at("data").requireSet("data is mandatory")
                && !(root.at("data").value() instanceof JsonObject)) {
            root.at("data").required("data must be a valid JSON object");
        }
        root.at("revision").nonNegative();
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        root.at("data").immutable(old.get("data"));
    }
}
