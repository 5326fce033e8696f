package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.MessageKind;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.node.image.Image;
import dev.kubesim.engine.text.Timestamps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Registers a node, renews its Lease and posts its status (pkg/kubelet/kubelet_node_status.go). */
final class NodeReporter {
    private static final String LEASE_NAMESPACE = "kube-node-lease";
    private static final String VERSION = "v1.34.3";

    /** The defaults of nodeStatusReportFrequency, nodeLeaseDurationSeconds and nodeStatusMaxImages. */
    private static final long REPORT_MILLIS = 300_000;

    private static final int LEASE_SECONDS = 40;
    private static final int MAX_IMAGES = 50;

    private static final Condition READY =
            Condition.of("Ready", true, "KubeletReady", "kubelet is posting ready status");
    private static final Condition ENOUGH_PIDS =
            Condition.of("PIDPressure", false, "KubeletHasSufficientPID", "kubelet has sufficient PID available");
    private static final JsonObject SYSTEM = JsonObject.of(
            "architecture",
            "amd64",
            "containerRuntimeVersion",
            "containerd://2.1.4",
            "kernelVersion",
            "6.12.0",
            "kubeProxyVersion",
            "",
            "kubeletVersion",
            VERSION,
            "operatingSystem",
            "linux",
            "osImage",
            "KubeSim Linux");

    private final Fleet fleet;

    NodeReporter(Fleet fleet) {
        this.fleet = fleet;
    }

    /** Creates the Node unless it is there. A kubelet does this only as it starts, so a deleted Node stays deleted. */
    void register(NodeAgent node) {
        if (fleet.nodeObject(node).isEmpty()) {
            JsonObject labels = JsonObject.of(
                    "kubernetes.io/hostname", node.name, "kubernetes.io/os", "linux", "kubernetes.io/arch", "amd64");
            fleet.api(node)
                    .create(
                            Kinds.NODE,
                            Kinds.NODE
                                    .newObject(JsonObject.of("name", node.name, "labels", labels.withAll(node.labels)))
                                    .with(
                                            "spec",
                                            JsonObject.of(
                                                            "podCIDR",
                                                            node.podRange.cidr(),
                                                            "podCIDRs",
                                                            List.of(node.podRange.cidr()))
                                                    .withUnlessEmpty("taints", node.taints))
                                    .with("status", status(node, JsonObject.EMPTY)));
            node.statusReportedAtMillis = fleet.now();
        }
        node.registered = true;
    }

    void heartbeat(NodeAgent node) {
        if (!node.registered) {
            register(node);
        }
        fleet.nodeObject(node).ifPresent(object -> {
            renewLease(node, object);
            if (node.statusChanged || !object.isReady() || fleet.now() - node.statusReportedAtMillis >= REPORT_MILLIS) {
                post(node, object);
            }
        });
    }

    /** Posts the status now if a pressure has come or gone. */
    void reportPressures(NodeAgent node) {
        fleet.nodeObject(node)
                .filter(object -> Stream.of(Pressure.values()).anyMatch(pressure -> hasChanged(node, object, pressure)))
                .ifPresent(object -> post(node, object));
    }

    private static boolean hasChanged(NodeAgent node, Node object, Pressure pressure) {
        return object.isConditionTrue(pressure.condition) != node.pressures.containsKey(pressure);
    }

    private void renewLease(NodeAgent node, Node object) {
        ObjectKey key = new ObjectKey(LEASE_NAMESPACE, node.name);
        String now = Timestamps.formatMicro(fleet.now());
        fleet.kernel
                .feed()
                .message(MessageKind.HEARTBEAT, "kubelet/" + node.name, "apiserver", () -> "Lease " + node.name);
        Resource lease = fleet.store.find(Kinds.LEASE, key).orElse(null);
        if (lease != null) {
            fleet.api(node).update(Kinds.LEASE, lease.json().update("spec", spec -> spec.with("renewTime", now)));
            return;
        }
        JsonObject owner = JsonObject.of("apiVersion", "v1", "kind", "Node", "name", node.name, "uid", object.uid());
        fleet.api(node)
                .create(
                        Kinds.LEASE,
                        Kinds.LEASE
                                .newObject(key)
                                .update("metadata", metadata -> metadata.with("ownerReferences", List.of(owner)))
                                .with(
                                        "spec",
                                        JsonObject.of(
                                                "holderIdentity",
                                                node.name,
                                                "leaseDurationSeconds",
                                                LEASE_SECONDS,
                                                "renewTime",
                                                now)));
    }

    private void post(NodeAgent node, Node object) {
        for (Pressure pressure : Pressure.values()) {
            if (hasChanged(node, object, pressure)) {
                announce(node, pressure.eventReason(node.pressures.containsKey(pressure)));
            }
        }
        if (!object.isReady()) {
            announce(node, "NodeReady");
        }
        String bootBefore = object.status().object("nodeInfo").string("bootID");
        if (!bootBefore.isEmpty() && !bootBefore.equals(bootId(node))) {
            fleet.recordOnNode(
                    node, "Warning", "Rebooted", "Node " + node.name + " has been rebooted, boot id: " + bootId(node));
        }
        fleet.api(node).updateStatus(Kinds.NODE, object, status(node, object.status()));
        node.statusChanged = false;
        node.statusReportedAtMillis = fleet.now();
    }

    private void announce(NodeAgent node, String reason) {
        fleet.recordOnNode(node, "Normal", reason, "Node " + node.name + " status is now: " + reason);
    }

    /** Extended resources that someone has added to the capacity become allocatable. */
    private JsonObject status(NodeAgent node, JsonObject before) {
        JsonObject capacity = before.object("capacity").withAll(node.capacity());
        String systemId = identifier(node.name);
        JsonObject status = before.with("capacity", capacity)
                .with("allocatable", capacity)
                .with(
                        "addresses",
                        List.of(
                                JsonObject.of("type", "InternalIP", "address", node.ip),
                                JsonObject.of("type", "Hostname", "address", node.name)))
                .with("daemonEndpoints", JsonObject.of("kubeletEndpoint", JsonObject.of("Port", 10_250)))
                .with(
                        "nodeInfo",
                        SYSTEM.with("bootID", bootId(node))
                                .with("systemUUID", systemId)
                                .with("machineID", systemId.replace("-", "")))
                .withUnlessEmpty("images", images(node));
        List<Condition> conditions = new ArrayList<>();
        Stream.of(Pressure.values())
                .forEach(pressure -> conditions.add(pressure.toCondition(node.pressures.containsKey(pressure))));
        conditions.addAll(List.of(ENOUGH_PIDS, READY));
        String now = Timestamps.format(fleet.now());
        for (Condition condition : conditions) {
            status = new Condition(condition.json().with("lastHeartbeatTime", now)).setIn(status, fleet.now());
        }
        return status;
    }

    private List<JsonObject> images(NodeAgent node) {
        return node.images.values().stream()
                .map(fleet.registry::get)
                .sorted(Comparator.comparingLong(Image::sizeBytes).reversed())
                .limit(MAX_IMAGES)
                .map(image -> JsonObject.of(
                        "names",
                        List.of(image.reference().pinned(), image.reference().toString()),
                        "sizeBytes",
                        image.sizeBytes()))
                .toList();
    }

    private String bootId(NodeAgent node) {
        return identifier(node.name + " boot " + node.boots);
    }

    private String identifier(String subject) {
        return new RandomStream(fleet.kernel.settings().seed() ^ subject.hashCode()).nextUid();
    }
}
