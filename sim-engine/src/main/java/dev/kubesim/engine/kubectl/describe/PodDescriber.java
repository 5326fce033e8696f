package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.ContainerStatus;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** Describes a Pod. */
final class PodDescriber implements Describer {
    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        Pod pod = new Pod(object.json());
        out.identity(pod)
                .optional("Priority", pod.spec().get("priority"))
                .optional("Priority Class Name", pod.spec().get("priorityClassName"))
                .optional("Runtime Class Name", pod.spec().get("runtimeClassName"))
                .optional("Service Account", pod.spec().get("serviceAccountName"))
                .field(
                        "Node",
                        pod.isBound() ? pod.nodeName() + "/" + pod.status().string("hostIP") : Cells.NONE)
                .time("Start Time", pod.status().time("startTime"))
                .metadata(pod);
        status(pod, out, lookup.now());
        if (pod.spec().has("resources")) {
            ContainerSection.resources(pod.spec().object("resources"), out.section("Resources"));
        }
        containers("Init Containers", pod.initContainers(), pod, out);
        containers("Containers", pod.containers(), pod, out);
        containers("Ephemeral Containers", pod.ephemeralContainers(), pod, out);
        conditions(pod, out);
        VolumeSection.write(pod.volumes(), out, false);
        out.field("QoS Class", pod.status().get("qosClass"));
        PodSections.placement(pod.spec(), out);
        PodSections.spread(pod.spec(), out);
    }

    private static void status(Pod pod, Description out, long now) {
        if (pod.isTerminating() && !pod.isFinished()) {
            out.field("Status", "Terminating (lasts " + Cells.since(pod.metadata(), "deletionTimestamp", now) + ")")
                    .field(
                            "Termination Grace Period",
                            pod.metadata().longInteger("deletionGracePeriodSeconds", 0) + "s");
        } else {
            out.field("Status", pod.phase());
        }
        out.optional("Reason", pod.status().get("reason"))
                .optional("Message", pod.status().get("message"));
        ContainerSection.seccomp(pod.spec(), out);
        out.field("IP", pod.ip());
        if (pod.status().has("podIPs")) {
            Description addresses = out.section("IPs");
            pod.status().objects("podIPs").forEach(address -> addresses.field("IP", address.get("ip")));
        } else {
            out.field("IPs", Cells.NONE);
        }
        out.controlledBy(pod).optional("NominatedNodeName", pod.status().get("nominatedNodeName"));
    }

    private static void containers(String title, List<Container> containers, Pod pod, Description out) {
        if (containers.isEmpty()) {
            return;
        }
        Description section = out.section(title);
        for (Container container : containers) {
            ContainerStatus status = pod.containerStatus(container.name());
            ContainerSection.write(container, status, pod.metadata(), section.section(container.name()));
        }
    }

    private static void conditions(Pod pod, Description out) {
        if (pod.spec().has("readinessGates")) {
            Description gates = out.section("Readiness Gates").row("Type", "Status");
            for (String type : pod.readinessGates()) {
                gates.row(type + " ", pod.condition(type).map(Condition::status).orElse(Cells.NONE) + " ");
            }
        }
        if (!pod.conditions().isEmpty()) {
            Description table = out.section("Conditions").row("Type", "Status");
            pod.conditions().forEach(condition -> table.row(condition.type() + " ", condition.status() + " "));
        }
    }
}
