package dev.kubesim.engine.apiserver.tables;

import static dev.kubesim.engine.apiserver.tables.Cells.NONE;
import static dev.kubesim.engine.apiserver.tables.Cells.UNKNOWN;
import static dev.kubesim.engine.apiserver.tables.Cells.or;
import static dev.kubesim.engine.apiserver.tables.Cells.orNone;
import static dev.kubesim.engine.apiserver.tables.Cells.since;
import static dev.kubesim.engine.apiserver.tables.TablePrinter.named;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.Event;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.ResourceClaim;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Pods, nodes, Events, configuration and devices. */
final class CoreTables {
    private CoreTables() {}

    static ImmutableMap<String, TablePrinter> printers() {
        return ImmutableMap.<String, TablePrinter>builder()
                .put("pods", pods())
                .put("nodes", nodes())
                .put("events", events())
                .put("events.events.k8s.io", events())
                .put(
                        "namespaces",
                        named().text("Status", object -> object.status().string("phase"))
                                .age())
                .put(
                        "configmaps",
                        named().text(
                                        "Data",
                                        object -> object.json().object("data").size()
                                                + object.json()
                                                        .object("binaryData")
                                                        .size())
                                .age())
                .put(
                        "secrets",
                        named().text("Type", object -> object.json().string("type"))
                                .text(
                                        "Data",
                                        object -> object.json().object("data").size())
                                .age())
                .put(
                        "serviceaccounts",
                        named().text(
                                        "Secrets",
                                        object -> object.json().array("secrets").size())
                                .age())
                .put("componentstatuses", componentStatuses())
                .put(
                        "leases.coordination.k8s.io",
                        named().text("Holder", object -> object.spec().string("holderIdentity"))
                                .age())
                .put(
                        "runtimeclasses.node.k8s.io",
                        named().text("Handler", object -> object.json().string("handler"))
                                .age())
                .put("deviceclasses.resource.k8s.io", named().age())
                .put("resourceclaimtemplates.resource.k8s.io", named().age())
                .put(
                        "resourceclaims.resource.k8s.io",
                        named().text("State", CoreTables::claimState).age())
                .put("resourceslices.resource.k8s.io", resourceSlices())
                .buildOrThrow();
    }

    private static TablePrinter pods() {
        return named().text("Ready", pod -> readyCount(summary(pod)))
                .text("Status", pod -> summary(pod).status())
                .timed("Restarts", (pod, now) -> summary(pod).restartsText(now))
                .age()
                .wide("IP", pod -> orNone(pod.status().string("podIP")))
                .wide("Node", pod -> orNone(pod.spec().string("nodeName")))
                .wide("Nominated Node", pod -> orNone(pod.status().string("nominatedNodeName")))
                .wide("Readiness Gates", CoreTables::readinessGates);
    }

    private static PodSummary summary(Resource pod) {
        return PodSummary.of(new Pod(pod.json()));
    }

    private static String readyCount(PodSummary summary) {
        return summary.ready() + "/" + summary.total();
    }

    private static String readinessGates(Resource pod) {
        List<String> gates = new Pod(pod.json()).readinessGates();
        long passed = gates.stream().filter(pod::isConditionTrue).count();
        return gates.isEmpty() ? NONE : passed + "/" + gates.size();
    }

    private static TablePrinter nodes() {
        return named().text("Status", CoreTables::nodeStatus)
                .text("Roles", Cells::nodeRoles)
                .age()
                .text("Version", node -> node.status().object("nodeInfo").string("kubeletVersion"))
                .wide("Internal-IP", node -> address(node, "InternalIP"))
                .wide("External-IP", node -> address(node, "ExternalIP"))
                .wide("OS-Image", node -> nodeInfo(node, "osImage"))
                .wide("Kernel-Version", node -> nodeInfo(node, "kernelVersion"))
                .wide("Container-Runtime", node -> nodeInfo(node, "containerRuntimeVersion"));
    }

    private static String nodeStatus(Resource node) {
        String ready = node.condition("Ready")
                .map(condition -> condition.isTrue() ? "Ready" : "NotReady")
                .orElse("Unknown");
        return node.spec().bool("unschedulable") ? ready + ",SchedulingDisabled" : ready;
    }

    private static String address(Resource node, String type) {
        return orNone(new Node(node.json()).address(type));
    }

    private static String nodeInfo(Resource node, String field) {
        return or(node.status().object("nodeInfo").string(field), UNKNOWN);
    }

    /** Reads an Event in its core form. */
    private static TablePrinter events() {
        return TablePrinter.empty()
                .timed("Last Seen", (event, now) -> lastSeen(event.json(), now))
                .text("Type", event -> event.json().string("type"))
                .text("Reason", event -> event.json().string("reason"))
                .text("Object", event -> eventObject(event.json().object("involvedObject")))
                .wide(
                        "Subobject",
                        event -> event.json().object("involvedObject").string("fieldPath"))
                .wide("Source", event -> eventSource(new Event(event.json())))
                .text("Message", event -> event.json().string("message").strip())
                .column("First Seen", "string", 1, (event, now) -> firstSeen(event.json(), now))
                .wide("Count", event -> new Event(event.json()).count())
                .wide("Name", Resource::name);
    }

    private static String eventSource(Event event) {
        return event.host().isEmpty() ? event.component() : event.component() + ", " + event.host();
    }

    /** Where an Event has both times, the server's table prefers the one that kubectl does not. */
    private static String firstSeen(JsonObject event, long now) {
        return since(event, event.time("firstTimestamp").isPresent() ? "firstTimestamp" : "eventTime", now);
    }

    private static String lastSeen(JsonObject event, long now) {
        Event seen = new Event(event);
        return seen.isSeries() || event.time("lastTimestamp").isPresent()
                ? since(seen.lastSeenMillis(), now)
                : firstSeen(event, now);
    }

    private static String eventObject(JsonObject object) {
        return Ascii.toLowerCase(object.string("kind"))
                + (object.string("name").isEmpty() ? "" : "/" + object.string("name"));
    }

    private static TablePrinter componentStatuses() {
        Function<Resource, JsonObject> health =
                object -> Iterables.getFirst(object.json().objects("conditions"), JsonObject.EMPTY);
        return named().text(
                        "Status",
                        health.andThen(
                                condition -> condition.string("status").equals("True") ? "Healthy" : "Unhealthy"))
                .text("Message", health.andThen(condition -> condition.string("message")))
                .text("Error", health.andThen(condition -> condition.string("error")));
    }

    private static String claimState(Resource object) {
        ResourceClaim claim = new ResourceClaim(object.json());
        List<String> states = new ArrayList<>();
        if (claim.isTerminating()) {
            states.add("deleted");
        }
        if (claim.isAllocated()) {
            states.add(claim.consumers().isEmpty() ? "allocated" : "allocated,reserved");
        }
        return or(String.join(",", states), "pending");
    }

    private static TablePrinter resourceSlices() {
        return named().text("Node", slice -> slice.spec().string("nodeName"))
                .text("Driver", slice -> slice.spec().string("driver"))
                .text("Pool", slice -> slice.spec().object("pool").string("name"))
                .age();
    }
}
