package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.admission.quota.Quota;
import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Refuses a write that would take a namespace past one of its quotas.
 *
 * <p>Counting a namespace for every Pod would be quadratic, so this keeps an upper bound on each quota's usage, which
 * only ever rises. A write that fits under the bound is admitted. Any other is judged on a fresh count, so the
 * verdict never depends on the bounds, and they need not be in snapshots.
 */
final class ResourceQuotaAdmission implements AdmissionPlugin {
    private static final List<String> MUST_BE_STATED =
            List.of("cpu", "limits.cpu", "limits.memory", "memory", "requests.cpu", "requests.memory");

    private record Bound(Quota quota, SortedMap<String, Quantity> used) {}

    private final NavigableMap<ObjectKey, Bound> bounds = new TreeMap<>();

    @Override
    public boolean handles(Write write) {

        return Writes.stores(write)
                && write.kind().isNamespaced()
                && (write.subresource().isEmpty() || write.subresource().equals("resize"))
                && write.store().count(Kinds.RESOURCE_QUOTA) > 0;
    }

    @Override
    public void validate(JsonObject object, Write write) {
        List<Quota> quotas = write.store().list(Quota.KIND, write.key().namespace());
        long nanosPerQuota =
                3000 + 2000L * object.object("spec").array("containers").size();
        quotas.forEach(quota ->
                write.store().meter().charge(nanosPerQuota + 300 * quota.spec().valueCount()));
        if (Writes.creates(Kinds.POD, write)) {
            quotas.stream()
                    .filter(quota -> quota.covers(Kinds.POD, object))
                    .forEach(quota -> requireStated(quota, new Pod(object), write));
        }
        for (Quota quota : quotas) {
            SortedMap<String, Quantity> requested = quota.increase(write.kind(), write.old(), object);
            Bound bound = bounds.get(quota.key());
            if (requested.isEmpty()
                    || (bound != null
                            && exceeded(quota, bound.used(), requested).isEmpty())) {
                continue;
            }
            SortedMap<String, Quantity> used = quota.count(write.store());
            bounds.put(quota.key(), new Bound(quota, used));
            List<String> exceeded = exceeded(quota, used, requested);
            if (!exceeded.isEmpty()) {
                throw Writes.forbidden(
                        object,
                        write,
                        "exceeded quota: " + quota.name() + ", requested: " + amounts(exceeded, requested) + ", used: "
                                + amounts(exceeded, used) + ", limited: " + amounts(exceeded, quota.hard()));
            }
        }
    }

    void observe(Change change) {
        if (bounds.isEmpty()) {
            return;
        }
        ObjectKey key = change.key();
        if (change.kind().equals(Kinds.RESOURCE_QUOTA) && change.changed(quota -> quota.get("spec"))) {
            bounds.remove(key);
        }
        JsonObject after = change.after();
        if (after != null) {
            for (Bound bound : bounds.subMap(
                            new ObjectKey(key.namespace(), ""), new ObjectKey(key.namespace() + "\0", ""))
                    .values()) {
                bound.quota()
                        .increase(change.kind(), change.before(), after)
                        .forEach((name, amount) -> bound.used().merge(name, amount, Quantity::plus));
            }
        }
    }

    /** A quota on CPU or memory means little unless every container says how much it takes. */
    private static void requireStated(Quota quota, Pod pod, Write write) {
        if (pod.spec().has("resources")) {
            return;
        }
        List<String> unstated = new ArrayList<>();
        for (String name : MUST_BE_STATED) {
            String resource = name.substring(name.indexOf('.') + 1);
            String silent = Stream.concat(pod.containers().stream(), pod.initContainers().stream())
                    .filter(container ->
                            !(name.startsWith("limits.") ? container.limits() : container.requests()).has(resource))
                    .map(Container::name)
                    .sorted()
                    .collect(Collectors.joining(","));
            if (!silent.isEmpty() && quota.limits(name)) {
                unstated.add(name + " for: " + silent);
            }
        }
        if (!unstated.isEmpty()) {
            throw Writes.forbidden(
                    pod.json(),
                    write,
                    "failed quota: " + quota.name() + ": must specify " + String.join("; ", unstated));
        }
    }

    private static List<String> exceeded(
            Quota quota, Map<String, Quantity> used, SortedMap<String, Quantity> requested) {
        Map<String, Quantity> hard = quota.hard();
        return requested.entrySet().stream()
                .filter(entry -> entry.getValue()
                                .plus(used.getOrDefault(entry.getKey(), Quantity.ZERO))
                                .compareTo(hard.getOrDefault(entry.getKey(), Quantity.ZERO))
                        > 0)
                .map(Map.Entry::getKey)
                .toList();
    }

    private static String amounts(List<String> names, Map<String, Quantity> amounts) {
        return names.stream().map(name -> name + "=" + amounts.get(name)).collect(Collectors.joining(","));
    }
}
