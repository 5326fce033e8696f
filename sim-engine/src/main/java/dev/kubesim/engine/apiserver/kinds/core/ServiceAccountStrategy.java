package dev.kubesim.engine.apiserver.kinds.core;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.WellKnown;

/** The rules of a ServiceAccount. */
public final class ServiceAccountStrategy extends KindRules {
    public ServiceAccountStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    /** Of a reference to a Secret, only the name is kept. */
    @Override
    public JsonObject prepare(JsonObject account, Write write) {
        return account.updateEach("secrets", secret -> JsonObject.EMPTY.withUnlessEmpty("name", secret.string("name")));
    }

    @Override
    protected void warn(Field root, Write write) {
        if (write.old() != null && write.old().at("metadata", "annotations").has(WellKnown.ENFORCE_MOUNTABLE_SECRETS)) {
            return;
        }
        root.at("metadata")
                .at("annotations")
                .entry(WellKnown.ENFORCE_MOUNTABLE_SECRETS)
                .ifSet(
                        old -> write.warnings()
                                .accept(
                                        old.path()
                                                + ": deprecated in v1.32+; prefer separate namespaces to isolate access to mounted secrets"));
    }
}
