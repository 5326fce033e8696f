package dev.kubesim.engine.controller.quota;

import com.google.common.collect.Maps;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.apiserver.admission.quota.Quota;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.function.Consumer;

/** Keeps a ResourceQuota's status equal to what its namespace uses. */
public final class QuotaController implements Controller {
    @Override
    public String name() {
        return "resourcequota-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(Watch.self(Quota.KIND), new Watch(null, QuotaController::affectedQuotas));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        return api.find(Quota.KIND, key).map(quota -> sync(quota, api)).orElse(Outcome.done());
    }

    private static void affectedQuotas(Change change, StoreReader store, Consumer<ObjectKey> keys) {
        if (!change.kind().isNamespaced() || store.count(Quota.KIND) == 0) {
            return;
        }
        for (Quota quota : store.list(Quota.KIND, change.key().namespace())) {
            if (quota.concerns(change.kind())
                    && change.changed(object ->
                            List.of(quota.charge(change.kind(), object), new Resource(object).isTerminating()))) {
                keys.accept(quota.key());
            }
        }
    }

    private static Outcome sync(Quota quota, Api api) {
        JsonObject status = JsonObject.EMPTY
                .withUnlessEmpty("hard", quota.spec().object("hard"))
                .withUnlessEmpty("used", Maps.transformValues(quota.count(api), String::valueOf));
        if (!status.equals(quota.status())) {
            api.updateStatus(Quota.KIND, quota, status);
        }
        // A Pod that outstays its grace period stops counting, though no object changes then.
        return Outcome.requeueAt(api.list(Kinds.POD, quota.namespace()).stream()
                .mapToLong(Quota::releaseMillis)
                .filter(millis -> millis > api.now())
                .min()
                .orElse(Long.MAX_VALUE));
    }
}
