package dev.kubesim.engine.apiserver.admission.quota;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import dev.kubesim.engine.apiserver.validation.ResourceNames;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.ServiceSpec;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What one object uses, under every name by which a quota could limit it. */
final class QuotaCharges {
    private static final Quantity ONE = Quantity.ofCount(1);
    private static final String OF_STORAGE_CLASS = ".storageclass.storage.k8s.io/";
    private static final String OF_DEVICE_CLASS = ".deviceclass.resource.k8s.io/devices";
    /** A request for all matching devices is charged the most that a claim can be given. */
    private static final int MAX_DEVICES = 32;

    private static final ImmutableSet<String> COUNTED_BY_PLAIN_NAME = ImmutableSet.of(
            "configmaps", "secrets", "services", "replicationcontrollers", "resourcequotas", "persistentvolumeclaims");
    private static final ImmutableSet<String> COMPUTE = ImmutableSet.of("cpu", "memory", "ephemeral-storage");

    private QuotaCharges() {}

    /** The resource, such as "pods", whose objects count against a limit of this name; "" if there is none. */
    static String resourceCountedBy(String name) {
        if (name.startsWith("count/")) {
            return name.substring("count/".length());
        } else if (COUNTED_BY_PLAIN_NAME.contains(name)) {
            return name;
        } else if (name.startsWith("services.")) {
            return Kinds.SERVICE.resource();
        } else if (name.equals("requests.storage") || name.contains(OF_STORAGE_CLASS)) {
            return Kinds.PERSISTENT_VOLUME_CLAIM.resource();
        } else if (name.endsWith(OF_DEVICE_CLASS)) {
            return Kinds.RESOURCE_CLAIM.resource();
        }
        return ResourceNames.isStandardInQuota(name) || name.startsWith("requests.") ? Kinds.POD.resource() : "";
    }

    static SortedMap<String, Quantity> of(Kind<?> kind, JsonObject object) {
        SortedMap<String, Quantity> usage = new TreeMap<>();
        usage.put("count/" + kind.resource(), ONE);
        if (COUNTED_BY_PLAIN_NAME.contains(kind.resource())) {
            usage.put(kind.resource(), ONE);
        }
        if (kind.equals(Kinds.POD)) {
            pod(new Pod(object), usage);
        } else if (kind.equals(Kinds.SERVICE)) {
            service(object.object("spec"), usage);
        } else if (kind.equals(Kinds.PERSISTENT_VOLUME_CLAIM)) {
            claim(new PersistentVolumeClaim(object), usage);
        } else if (kind.equals(Kinds.RESOURCE_CLAIM)) {
            object.at("spec", "devices").objects("requests").forEach(request -> devices(request, usage));
        }
        return usage;
    }

    private static void pod(Pod pod, Map<String, Quantity> usage) {
        if (pod.isFinished()) {
            return;
        }
        usage.put("pods", ONE);
        PodResources.requests(pod).forEach((name, amount) -> {
            usage.put("requests." + name, amount);
            if (COMPUTE.contains(name) || name.startsWith(ResourceNames.HUGE_PAGES)) {
                usage.put(name, amount);
            }
        });
        Maps.filterKeys(PodResources.limits(pod), COMPUTE::contains)
                .forEach((name, amount) -> usage.put("limits." + name, amount));
    }

    private static void service(JsonObject spec, Map<String, Quantity> usage) {
        usage.put(
                "services.nodeports",
                Quantity.ofCount(spec.objects("ports").stream()
                        .filter(port -> port.has("nodePort"))
                        .count()));
        usage.put("services.loadbalancers", new ServiceSpec(spec).isLoadBalancer() ? ONE : Quantity.ZERO);
    }

    private static void claim(PersistentVolumeClaim claim, Map<String, Quantity> usage) {
        Quantity size = claim.request();
        String storageClass = claim.className();
        usage.put("requests.storage", size);
        usage.put(storageClass + OF_STORAGE_CLASS + "requests.storage", size);
        usage.put(storageClass + OF_STORAGE_CLASS + "persistentvolumeclaims", ONE);
    }

    /** Any one of a request's alternatives may be chosen, so each class is charged its largest. */
    private static void devices(JsonObject request, Map<String, Quantity> usage) {
        Map<String, Integer> largest = new TreeMap<>();
        for (JsonObject option :
                request.has("exactly") ? List.of(request.object("exactly")) : request.objects("firstAvailable")) {
            largest.merge(
                    option.string("deviceClassName"),
                    option.string("allocationMode").equals("All") ? MAX_DEVICES : option.integer("count", 1),
                    Math::max);
        }
        largest.forEach((deviceClass, count) ->
                usage.merge(deviceClass + OF_DEVICE_CLASS, Quantity.ofCount(count), Quantity::plus));
    }
}
