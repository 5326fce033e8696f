package dev.kubesim.engine.controller.serviceaccount;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import java.util.List;

/** Keeps a ServiceAccount named "default" in every namespace. */
final class DefaultAccountController implements Controller {
    private static final String ACCOUNT = "default";

    @Override
    public String name() {
        return SystemComponent.SERVICE_ACCOUNTS.id();
    }

    @Override
    public List<Watch> watches() {
        return ServiceAccountControllers.namespaceAnd(Kinds.SERVICE_ACCOUNT, ACCOUNT);
    }

    @Override
    public Outcome reconcile(ObjectKey namespace, Api api) {
        ObjectKey key = new ObjectKey(namespace.name(), ACCOUNT);
        if (ServiceAccountControllers.isActive(namespace, api)
                && api.find(Kinds.SERVICE_ACCOUNT, key).isEmpty()) {
            api.create(Kinds.SERVICE_ACCOUNT, Kinds.SERVICE_ACCOUNT.newObject(key));
        }
        return Outcome.done();
    }
}
