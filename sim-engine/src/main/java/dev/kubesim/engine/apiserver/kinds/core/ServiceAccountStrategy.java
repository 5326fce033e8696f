package dev.kubesim.engine.apiserver.kinds.core;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;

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
}
