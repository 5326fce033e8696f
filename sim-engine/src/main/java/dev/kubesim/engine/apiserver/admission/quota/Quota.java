package dev.kubesim.engine.apiserver.admission.quota;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Durations;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A ResourceQuota. */
public record Quota(JsonObject json) implements KubeObject {
    public static final Kind<Quota> KIND = Kinds.RESOURCE_QUOTA.as(Quota::new);

    public SortedMap<String, Quantity> hard() {
        SortedMap<String, Quantity> hard = new TreeMap<>();
        spec().object("hard").forEach((name, amount) -> hard.put(name, Quantity.from(amount)));
        return hard;
    }

    public boolean limits(String name) {
        return spec().object("hard").has(name);
    }

    /** Whether any of its limits concerns objects of this kind. */
    public boolean concerns(Kind<?> kind) {
        return spec().object("hard").keys().stream()
                .anyMatch(name -> QuotaCharges.resourceCountedBy(name).equals(kind.resource()));
    }

    /** Whether the object is within all of the quota's scopes. */
    public boolean covers(Kind<?> kind, JsonObject object) {
        Stream<JsonObject> named =
                spec().strings("scopes").stream().map(name -> JsonObject.of("scopeName", name, "operator", "Exists"));
        return Stream.concat(named, spec().object("scopeSelector").objects("matchExpressions").stream())
                .allMatch(scope -> Scopes.matches(scope, kind, object));
    }

    /** What its namespace uses now, for each limit that Kubernetes knows how to count. */
    public SortedMap<String, Quantity> count(StoreReader store) {
        SortedMap<String, Quantity> used = new TreeMap<>();
        for (Kind<Resource> kind : store.kinds()) {
            if (kind.isNamespaced() && concerns(kind)) {
                spec().object("hard").keys().stream()
                        .filter(name -> QuotaCharges.resourceCountedBy(name).equals(kind.resource()))
                        .forEach(name -> used.put(name, Quantity.ZERO));
                for (Resource object : store.list(kind, namespace())) {
                    boolean released = kind.equals(Kinds.POD) && releaseMillis(object) <= store.now();
                    charge(
                                    kind,
                                    released
                                            ? object.json().with("status", JsonObject.of("phase", "Failed"))
                                            : object.json())
                            .forEach((name, amount) ->
                                    used.merge(name, amount, (sum, more) -> sum.signum() == 0 ? more : sum.plus(more)));
                }
            }
        }
        return used;
    }

    /** When a Pod that is stuck terminating, as on a dead node, stops counting; Long.MAX_VALUE for any other. */
    public static long releaseMillis(KubeObject pod) {
        OptionalLong deletion = pod.deletionMillis();
        return deletion.isEmpty()
                ? Long.MAX_VALUE
                : deletion.getAsLong()
                        + Durations.millisOfSeconds(pod.metadata().longInteger("deletionGracePeriodSeconds", 0));
    }

    /** How much more of each limit the second version of an object takes than the first. Nothing in it is zero. */
    public SortedMap<String, Quantity> increase(Kind<?> kind, @Nullable JsonObject before, JsonObject after) {
        SortedMap<String, Quantity> increase = charge(kind, after);
        if (before != null) {
            charge(kind, before)
                    .forEach((name, amount) -> increase.computeIfPresent(name, (unused, now) -> now.minus(amount)));
        }
        increase.values().removeIf(amount -> amount.signum() <= 0);
        return increase;
    }

    /** What one object takes of each limit. */
    public SortedMap<String, Quantity> charge(Kind<?> kind, JsonObject object) {
        SortedMap<String, Quantity> charge =
                concerns(kind) && covers(kind, object) ? QuotaCharges.of(kind, object) : new TreeMap<>();
        charge.keySet().removeIf(name -> !limits(name));
        return charge;
    }
}
