package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.ContainerStatus;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Taint;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The parts that Pods and the workloads that make them have in common. */
final class PodSections {
    private PodSections() {}

    static void template(JsonObject json, Description out) {
        Pod template = new Pod(json);
        Description section = out.section("Pod Template");
        // kubectl does not indent the lines that continue these two lists.
        out.labels("  Labels", template.labels());
        if (!template.annotations().isEmpty()) {
            out.annotations("  Annotations", template.annotations());
        }
        section.optional("Service Account", template.spec().get("serviceAccountName"));
        if (!template.initContainers().isEmpty()) {
            containers("Init Containers", template.initContainers(), section);
        }
        containers("Containers", template.containers(), section);
        VolumeSection.write(template.volumes(), out, true);
        spread(template.spec(), section);
        section.optional("Priority Class Name", template.spec().get("priorityClassName"));
        out.labels("  Node-Selectors", template.spec().object("nodeSelector"))
                .list("  Tolerations", tolerations(template.spec()));
    }

    private static void containers(String title, List<Container> containers, Description out) {
        out.line(title + ":");
        for (Container container : containers) {
            ContainerSection.write(
                    container, ContainerStatus.NONE, JsonObject.EMPTY, out.section(" " + container.name()));
        }
    }

    static void placement(JsonObject spec, Description out) {
        out.labels("Node-Selectors", spec.object("nodeSelector")).list("Tolerations", tolerations(spec));
    }

    private static List<String> tolerations(JsonObject spec) {
        return spec.objects("tolerations").stream()
                .sorted(Comparator.comparing(toleration -> toleration.string("key")))
                .map(PodSections::toleration)
                .toList();
    }

    private static String toleration(JsonObject toleration) {
        String taint = new Taint(toleration).toString();
        String exists = toleration.string("operator").equals("Exists") && !toleration.has("value") ? " op=Exists" : "";
        String seconds = toleration.has("tolerationSeconds") ? " for " + toleration.get("tolerationSeconds") + "s" : "";
        return (taint + exists).strip() + seconds;
    }

    static void spread(JsonObject spec, Description out) {
        List<String> constraints = spec.objects("topologySpreadConstraints").stream()
                .sorted(Comparator.comparing(constraint -> constraint.string("topologyKey")))
                .map(constraint -> constraint.string("topologyKey") + ":" + constraint.string("whenUnsatisfiable")
                        + " when max skew "
                        + constraint.integer("maxSkew") + " is exceeded"
                        + (constraint.has("labelSelector")
                                ? " for selector " + Cells.selector(constraint.get("labelSelector"))
                                : ""))
                .toList();
        if (!constraints.isEmpty()) {
            out.list("Topology Spread Constraints", constraints);
        }
    }

    /** The Pods that a workload controls, counted by phase. */
    static void podsStatus(Resource owner, LabelSelector selector, Description out, Lookup lookup) {
        List<String> phases = lookup.listIfAllowed(Kinds.POD, owner.namespace(), selector.toString(), "").stream()
                .map(Pod::new)
                .filter(pod -> pod.isControlledBy(owner))
                .map(Pod::phase)
                .toList();
        out.field(
                "Pods Status",
                Collections.frequency(phases, "Running") + " Running / " + Collections.frequency(phases, "Pending")
                        + " Waiting / " + Collections.frequency(phases, "Succeeded") + " Succeeded / "
                        + Collections.frequency(phases, "Failed") + " Failed");
    }

    static void conditions(Resource workload, Description out) {
        if (!workload.conditions().isEmpty()) {
            Description table = out.section("Conditions").header("Type", "Status", "Reason");
            workload.conditions()
                    .forEach(condition -> table.row(condition.type() + " ", condition.status(), condition.reason()));
        }
    }
}
