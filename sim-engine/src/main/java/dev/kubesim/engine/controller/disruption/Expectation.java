package dev.kubesim.engine.controller.disruption;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.IntOrPercent;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.OwnerReference;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodDisruptionBudget;
import dev.kubesim.engine.model.ReplicaSet;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * How many Pods a budget covers, and how many of them must stay healthy. Percentages round up on either side: of 5
 * replicas, minAvailable 50% keeps 3, and maxUnavailable 30% lets 2 go.
 */
record Expectation(int expected, int desiredHealthy) {
    /** @throws ApiException if a Pod's controller is missing or has no scale */
    static Expectation of(PodDisruptionBudget budget, List<Pod> pods, Api api) {
        IntOrPercent minAvailable = new IntOrPercent(budget.spec().get("minAvailable"));
        if (budget.spec().has("maxUnavailable")) {
            int scale = scaleBehind(budget, pods, api);
            int mayGo = new IntOrPercent(budget.spec().get("maxUnavailable")).roundedUp(scale);
            return new Expectation(scale, Math.max(0, scale - mayGo));
        } else if (!budget.spec().has("minAvailable")) {
            return new Expectation(0, 0);
        }
        int expected = minAvailable.isPercent() ? scaleBehind(budget, pods, api) : pods.size();
        return new Expectation(expected, minAvailable.roundedUp(expected));
    }

    /** Counts what the Pods' controllers want rather than what exists, so that a lost Pod still counts as missing. */
    private static int scaleBehind(PodDisruptionBudget budget, List<Pod> pods, Api api) {
        Set<OwnerReference> seen = new LinkedHashSet<>();
        Map<String, Integer> scales = new TreeMap<>();
        List<String> unmanaged = new ArrayList<>();
        for (Pod pod : pods) {
            Optional<OwnerReference> controller = pod.controller();
            if (controller.isEmpty()) {
                unmanaged.add(pod.name());
            } else if (seen.add(controller.get())) {
                OwnerReference top = topOwner(controller.get(), pod, api);
                scales.put(top.uid(), replicasOf(top, budget, pod, api));
            }
        }
        if (!unmanaged.isEmpty()) {
            api.recordWarning(
                    budget,
                    "UnmanagedPods",
                    "Pods selected by this PodDisruptionBudget (selector: "
                            + asGoPrints(budget.spec().object("selector"))
                            + ") were found to be unmanaged. As a result, the status of the PDB cannot be calculated"
                            + " correctly, which may result in undefined behavior. To account for these pods please set"
                            + " \".spec.minAvailable\" field of the PDB to an integer value.");
        }
        return Ints.saturatedCast(
                scales.values().stream().mapToLong(Integer::longValue).sum());
    }

    private static String asGoPrints(JsonObject selector) {
        StringBuilder text = new StringBuilder("&LabelSelector{MatchLabels:map[string]string{");
        selector.object("matchLabels").forEach((key, value) -> text.append(key + ": " + value.asText() + ","));
        text.append("},MatchExpressions:[]LabelSelectorRequirement{");
        for (JsonObject expression : selector.objects("matchExpressions")) {
            text.append("LabelSelectorRequirement{Key:" + expression.string("key") + ",Operator:"
                    + expression.string("operator") + ",Values:[" + String.join(" ", expression.strings("values"))
                    + "],},");
        }
        return text + "},}";
    }

    private static OwnerReference topOwner(OwnerReference owner, Pod pod, Api api) {
        return api.find(ReplicaSet.KIND, new ObjectKey(pod.namespace(), owner.name()))
                .filter(pod::isControlledBy)
                .flatMap(ReplicaSet::controller)
                .filter(above -> above.kind().equals(Deployment.KIND.name()))
                .orElse(owner);
    }

    private static int replicasOf(OwnerReference owner, PodDisruptionBudget budget, Pod pod, Api api) {
        ObjectKey key = new ObjectKey(pod.namespace(), owner.name());
        Optional<Kind<Resource>> kind = api.kindOf(owner.apiVersion(), owner.kind())
                .filter(found -> api.find(found, key).isPresent());
        if (kind.isEmpty()) {
            String message = "found no controllers for pod \"" + pod.name() + "\"";
            api.recordWarning(budget, "NoControllers", message);
            throw ApiException.badRequest(message);
        }
        try {
            return api.scaleOf(kind.get(), key).object("spec").integer("replicas");
        } catch (ApiException noScale) {
            throw ApiException.badRequest(kind.get().resource() + " does not implement the scale subresource");
        }
    }
}
