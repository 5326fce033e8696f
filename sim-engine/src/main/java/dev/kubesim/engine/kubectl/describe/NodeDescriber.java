package dev.kubesim.engine.kubectl.describe;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Taint;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Describes a Node and what its Pods ask of it. */
final class NodeDescriber implements Describer {
    private static final ImmutableMap<String, String> SYSTEM_INFO = ImmutableMap.of(
            "Machine ID",
            "machineID",
            "System UUID",
            "systemUUID",
            "Boot ID",
            "bootID",
            "Kernel Version",
            "kernelVersion",
            "OS Image",
            "osImage",
            "Operating System",
            "operatingSystem",
            "Architecture",
            "architecture",
            "Container Runtime Version",
            "containerRuntimeVersion",
            "Kubelet Version",
            "kubeletVersion",
            "Kube-Proxy Version",
            "kubeProxyVersion");
    private static final ImmutableSet<String> STANDARD_RESOURCES =
            ImmutableSet.of("cpu", "memory", "ephemeral-storage");

    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        Node node = new Node(object.json());
        out.identity(node)
                .field("Roles", Cells.nodeRoles(node))
                .metadata(node)
                .time("CreationTimestamp", node.metadata().time("creationTimestamp"))
                .list(
                        "Taints",
                        node.taints().stream()
                                .sorted(Comparator.comparing(taint -> taint.effect() + "," + taint.key()))
                                .map(Taint::toString)
                                .toList())
                .field("Unschedulable", node.isUnschedulable());
        lease(node, out, lookup);
        conditions(node, "LastHeartbeatTime", "lastHeartbeatTime", out);
        Description addresses = out.section("Addresses");
        node.status()
                .objects("addresses")
                .forEach(address -> addresses.field(address.string("type"), address.get("address")));
        if (node.status().has("capacity")) {
            node.status().object("capacity").forEach(out.section("Capacity")::field);
            node.allocatable().forEach(out.section("Allocatable")::field);
        }
        Description system = out.section("System Info");
        SYSTEM_INFO.forEach((title, field) ->
                system.field(title, node.status().object("nodeInfo").get(field)));
        out.optional("PodCIDR", node.spec().get("podCIDR"))
                .optional("PodCIDRs", String.join(",", node.spec().strings("podCIDRs")))
                .optional("ProviderID", node.spec().get("providerID"));
        try {
            String running = "spec.nodeName=" + node.name() + ",status.phase!=Succeeded,status.phase!=Failed";
            List<Pod> pods = Lists.transform(lookup.list(Kinds.POD, "", "", running), Pod::new);
            pods(node, pods, out, lookup.now());
            allocated(node, pods, out);
        } catch (ApiException refused) {
            out.field("Pods", "not authorized");
        }
    }

    private static void lease(Node node, Description out, Lookup lookup) {
        try {
            JsonObject lease = lookup.get(Kinds.LEASE, node.leaseKey()).object("spec");
            out.section("Lease")
                    .field("HolderIdentity", lease.string("holderIdentity", Cells.UNSET))
                    .field(
                            "AcquireTime",
                            lease.has("acquireTime") ? Description.timeText(lease.time("acquireTime")) : Cells.UNSET)
                    .field(
                            "RenewTime",
                            lease.has("renewTime") ? Description.timeText(lease.time("renewTime")) : Cells.UNSET);
        } catch (ApiException refused) {
            out.field("Lease", "Failed to get lease: " + refused.getMessage());
        }
    }

    static void conditions(KubeObject object, String checkedTitle, String checkedField, Description out) {
        if (object.conditions().isEmpty()) {
            return;
        }
        Description table = out.section("Conditions")
                .header("Type", "Status", checkedTitle, "LastTransitionTime", "Reason", "Message");
        for (Condition condition : object.conditions()) {
            table.row(
                    condition.type() + " ",
                    condition.status() + " ",
                    Description.timeText(condition.json().time(checkedField)) + " ",
                    Description.timeText(condition.json().time("lastTransitionTime")) + " ",
                    condition.reason() + " ",
                    condition.message());
        }
    }

    private static void pods(Node node, List<Pod> pods, Description out, long now) {
        Description table = out.field("Non-terminated Pods", "(" + pods.size() + " in total)")
                .nested()
                .header(
                        "Namespace",
                        "Name",
                        "",
                        "CPU Requests",
                        "CPU Limits",
                        "Memory Requests",
                        "Memory Limits",
                        "Age");
        for (Pod pod : pods) {
            Map<String, Quantity> requests = PodResources.requests(pod);
            Map<String, Quantity> limits = PodResources.limits(pod);
            table.row(
                    pod.namespace(),
                    pod.name(),
                    "",
                    share(requests, "cpu", node),
                    share(limits, "cpu", node),
                    share(requests, "memory", node),
                    share(limits, "memory", node),
                    Cells.since(pod.metadata(), "creationTimestamp", now));
        }
    }

    private static void allocated(Node node, List<Pod> pods, Description out) {
        Map<String, Quantity> requests = new TreeMap<>();
        Map<String, Quantity> limits = new TreeMap<>();
        for (Pod pod : pods) {
            PodResources.requests(pod).forEach((name, amount) -> requests.merge(name, amount, Quantity::plus));
            PodResources.limits(pod).forEach((name, amount) -> limits.merge(name, amount, Quantity::plus));
        }
        Description table = out.section("Allocated resources")
                .line("(Total limits may be over 100 percent, i.e., overcommitted.)")
                .header("Resource", "Requests", "Limits");
        List<String> others = node.allocatable().keys().stream()
                .filter(name -> !STANDARD_RESOURCES.contains(name) && !name.equals("pods"))
                .toList();
        for (String name : Iterables.concat(
                STANDARD_RESOURCES, Iterables.filter(others, other -> other.startsWith("hugepages-")))) {
            table.row(name, share(requests, name, node), share(limits, name, node));
        }
        for (String name : Iterables.filter(others, other -> !other.startsWith("hugepages-"))) {
            table.row(name, requests.getOrDefault(name, Quantity.ZERO), limits.getOrDefault(name, Quantity.ZERO));
        }
    }

    private static String share(Map<String, Quantity> amounts, String resource, Node node) {
        Quantity amount = amounts.getOrDefault(resource, Quantity.ZERO);
        double allocatable =
                Quantity.from(node.allocatable().get(resource)).amount().doubleValue();
        return amount + " (" + (allocatable == 0 ? 0 : (long) (amount.amount().doubleValue() / allocatable * 100))
                + "%)";
    }
}
