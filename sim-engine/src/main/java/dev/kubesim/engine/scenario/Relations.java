package dev.kubesim.engine.scenario;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.rbac.Authorizer;
import dev.kubesim.engine.apiserver.rules.Access;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodDisruptionBudget;
import dev.kubesim.engine.model.Service;
import dev.kubesim.engine.model.cel.CelValues;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What objects mean for each other, so that a check need not know each way of spelling it. */
final class Relations {
    static final List<String> GRANTS_CHANGE_WITH = Stream.of(
                    Kinds.SERVICE_ACCOUNT,
                    Kinds.ROLE,
                    Kinds.ROLE_BINDING,
                    Kinds.CLUSTER_ROLE,
                    Kinds.CLUSTER_ROLE_BINDING)
            .map(Kind::resource)
            .toList();

    static final List<Kind<?>> WITH_PODS = List.of(
            Kinds.DEPLOYMENT,
            Kinds.REPLICA_SET,
            Kinds.STATEFUL_SET,
            Kinds.DAEMON_SET,
            Kinds.JOB,
            Kinds.SERVICE,
            Kinds.POD_DISRUPTION_BUDGET,
            Kinds.NETWORK_POLICY);

    private Relations() {}

    /** By kind and name: the Pods that a workload owns or that a selector selects, but for those on their way out. */
    static Object podsOf(Facts facts) {
        StoreReader store = facts.store();
        return byKind(WITH_PODS, store, kind -> {
            Map<String, ? extends KubeObject> objects = Maps.uniqueIndex(store.list(kind), Expression::nameOf);
            return CelValues.lazyMap(
                    objects.keySet(),
                    name -> Json.of(pods(kind, requireNonNull(objects.get(name)), store).stream()
                            .filter(pod -> !pod.isTerminating())
                            .toList()),
                    store.meter());
        });
    }

    private static List<Pod> pods(Kind<?> kind, KubeObject object, StoreReader store) {
        if (kind.equals(Kinds.DEPLOYMENT)) {
            return store.ownedBy(object, Kinds.REPLICA_SET).stream()
                    .flatMap(replicaSet -> store.ownedBy(replicaSet, Kinds.POD).stream())
                    .toList();
        } else if (kind.equals(Kinds.SERVICE)) {
            Service service = new Service(object.json());
            return service.selectsPods() ? store.select(Kinds.POD, object.namespace(), service.selector()) : List.of();
        } else if (kind.equals(Kinds.POD_DISRUPTION_BUDGET)) {
            return store.select(Kinds.POD, object.namespace(), new PodDisruptionBudget(object.json()).selector());
        } else if (kind.equals(Kinds.NETWORK_POLICY)) {
            return store.select(
                    Kinds.POD,
                    object.namespace(),
                    LabelSelector.from(object.spec().object("podSelector")));
        }
        return store.ownedBy(object, Kinds.POD);
    }

    /** By kind: the names of the objects that have been there since the set-up. */
    static Object original(Facts facts) {
        return byKind(
                Expression.KINDS,
                facts.store(),
                kind -> Json.of(facts.store().list(kind).stream()
                        .filter(facts.stage().evidence()::isOriginal)
                        .map(Expression::nameOf)
                        .toList()));
    }

    /** By ServiceAccount: each verb on each thing that it may do. */
    static Object grants(Facts facts) {
        StoreReader store = facts.store();
        Map<String, ? extends KubeObject> accounts =
                Maps.uniqueIndex(store.list(Kinds.SERVICE_ACCOUNT), Expression::nameOf);
        return CelValues.lazyMap(
                accounts.keySet(),
                name -> {
                    KubeObject account = requireNonNull(accounts.get(name));
                    return Json.of(
                            Authorizer.grantedTo(UserInfo.serviceAccount(account.namespace(), account.name()), store)
                                    .stream()
                                    .map(Relations::toJson)
                                    .distinct()
                                    .toList());
                },
                store.meter());
    }

    private static JsonObject toJson(Access access) {
        return JsonObject.of(
                "verb", access.verb(),
                "group", access.group(),
                "resource", access.nonResourcePath() + Evidence.resourceOf(access),
                "name", access.name(),
                "namespace", access.namespace());
    }

    private static Object byKind(List<Kind<?>> kinds, StoreReader store, Function<Kind<?>, Object> valueOf) {
        Map<String, Kind<?>> bySingular = Maps.uniqueIndex(kinds, Expression::singularOf);
        return CelValues.lazyObject(
                bySingular.keySet(),
                singular -> valueOf.apply(requireNonNull(bySingular.get(singular))),
                store.meter());
    }
}
