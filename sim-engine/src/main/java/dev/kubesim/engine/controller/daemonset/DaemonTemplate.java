package dev.kubesim.engine.controller.daemonset;

import dev.kubesim.engine.controller.workload.PodControl;
import dev.kubesim.engine.model.ControllerRevision;
import dev.kubesim.engine.model.DaemonSet;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.NodeAffinity;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Taint;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A DaemonSet's Pod before it is given a node, and the nodes that it fits. */
record DaemonTemplate(Pod pod) {

    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

    /** A daemon belongs to its node in sickness too. */
    private static final List<JsonObject> TOLERATIONS = List.of(
            toleration("not-ready", "NoExecute"),
            toleration("unreachable", "NoExecute"),
            toleration("disk-pressure", "NoSchedule"),
            toleration("memory-pressure", "NoSchedule"),
            toleration("pid-pressure", "NoSchedule"),
            toleration("unschedulable", "NoSchedule"));

    static DaemonTemplate of(DaemonSet set, String hash) {
        JsonObject labels = JsonObject.of(ControllerRevision.HASH, hash)
                .withUnlessEmpty(
                        "pod-template-generation", set.annotations().get("deprecated.daemonset.template.generation"));
        return new DaemonTemplate(new Pod(PodControl.labelled(PodControl.fromTemplate(set, set.template()), labels)
                .update("spec", spec -> spec.with("tolerations", tolerations(spec)))));
    }

    private static JsonObject toleration(String name, String effect) {
        return JsonObject.of("key", "node.kubernetes.io/" + name, "operator", "Exists", "effect", effect);
    }

    private static Set<JsonObject> tolerations(JsonObject spec) {
        Set<JsonObject> all = new LinkedHashSet<>();
        for (JsonObject own : spec.objects("tolerations")) {
            JsonObject endless = own.without("tolerationSeconds");
            all.add(TOLERATIONS.contains(endless) ? endless : own);
        }
        all.addAll(TOLERATIONS);
        if (spec.bool("hostNetwork")) {
            all.add(toleration("network-unavailable", "NoSchedule"));
        }
        return all;
    }

    boolean shouldStartOn(Node node) {
        return fits(node, Taint::isHard);
    }

    /** A NoSchedule taint keeps a new Pod away, but leaves one that is there. */
    boolean mayStayOn(Node node) {
        return fits(node, Taint::evicts);
    }

    private boolean fits(Node node, Predicate<Taint> counts) {
        return (!pod.isBound() || pod.nodeName().equals(node.name()))
                && NodeAffinity.allows(pod.spec(), node)
                && node.taints().stream().filter(counts).allMatch(pod::tolerates);
    }

    JsonObject pinnedTo(String node) {
        JsonObject field = JsonObject.of("key", "metadata.name", "operator", "In", "values", List.of(node));
        JsonObject selector = JsonObject.of("nodeSelectorTerms", List.of(JsonObject.of("matchFields", List.of(field))));
        JsonObject affinity = pod.spec().object("affinity").update("nodeAffinity", old -> old.with(REQUIRED, selector));
        return pod.json().with("spec", pod.spec().with("affinity", affinity));
    }

    /** The node that a daemon Pod is on or is meant for, or "". */
    static String targetOf(Pod pod) {
        if (pod.isBound()) {
            return pod.nodeName();
        }
        return pod.spec().at("affinity", "nodeAffinity", REQUIRED).objects("nodeSelectorTerms").stream()
                .flatMap(term -> term.objects("matchFields").stream())
                .flatMap(field -> field.strings("values").stream())
                .findFirst()
                .orElse("");
    }
}
