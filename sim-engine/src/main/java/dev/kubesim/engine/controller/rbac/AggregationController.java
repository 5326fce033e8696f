package dev.kubesim.engine.controller.rbac;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Keeps the rules of a ClusterRole with an aggregation rule equal to those of the roles that it selects. */
public final class AggregationController implements Controller {
    @Override
    public String name() {
        return "clusterrole-aggregation-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(new Watch(Kinds.CLUSTER_ROLE, (change, store, keys) -> {
            if (change.latest().has("aggregationRule")) {
                keys.accept(change.key());
            }
            for (Resource role : store.list(Kinds.CLUSTER_ROLE)) {
                if (selectors(role).stream()
                        .anyMatch(selector -> change.versions().stream()
                                .anyMatch(version -> selector.matches(new Resource(version).labels())))) {
                    keys.accept(role.key());
                }
            }
        }));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        api.find(Kinds.CLUSTER_ROLE, key)
                .filter(role -> role.json().has("aggregationRule"))
                .ifPresent(role -> {
                    List<Resource> roles = api.list(Kinds.CLUSTER_ROLE);
                    Set<ObjectKey> taken = new LinkedHashSet<>();
                    List<JsonObject> rules = selectors(role).stream()
                            .distinct()
                            .flatMap(selector -> roles.stream()
                                    .filter(other -> selector.matches(other.labels()) && taken.add(other.key())))
                            .filter(selected -> !selected.key().equals(key))
                            .flatMap(selected -> selected.json().objects("rules").stream())
                            .distinct()
                            .toList();
                    if (!rules.equals(role.json().objects("rules"))) {
                        api.update(Kinds.CLUSTER_ROLE, role.json().withUnlessEmpty("rules", rules));
                    }
                });
        return Outcome.done();
    }

    private static List<LabelSelector> selectors(Resource role) {
        return role.json()
                .object("aggregationRule")
                .array("clusterRoleSelectors")
                .view(LabelSelector::from);
    }
}
