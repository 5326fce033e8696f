package dev.kubesim.engine.kernel.upgrade;

import dev.kubesim.engine.model.JsonObject;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;

/** One section held all that the kubelets knew, and power was in the runtime's too. Each part goes to its owner. */
final class KubeletParts {
    private final ObjectNode sections;

    private KubeletParts(ObjectNode sections) {
        this.sections = sections;
    }

    static void upgrade(StoredTree stored) {
        stored.each("section", sections -> {
            if (sections.get("kubelets") instanceof ObjectNode kubelets) {
                new KubeletParts(sections).split(kubelets);
            }
        });
        stored.each("section/timeline/pending/*/owner=kubelets", timer -> {
            JsonNode wakeup = timer.path("wakeup");
            if (wakeup.path("task").asString("").equals("BOOT")) {
                timer.put("owner", "machines").putObject("wakeup").set("machine", wakeup.get("id"));
            }
        });
    }

    private void split(ObjectNode kubelets) {
        sections.putObject("kubelets")
                .set("lastRange", kubelets.get("lastRange"))
                .putObject("configs");
        sections.putObject("kubelet-restarts").set("restarts", kubelets.get("restarts"));
        sections.putObject("kubelet-evictions").set("evictions", kubelets.get("evictions"));
        sections.putObject("machines").putObject("byName");
        sections.putObject("runtime-images").putObject("byNode");
        sections.putObject("kubelet-nodes").putObject("byNode");
        sections.putObject("kubelet-pressures").putObject("byNode");
        sections.putObject("kubelet-addresses").putObject("lastOffsets");
        sections.putObject("kubelet-pods").putObject("workers");
        sections.putObject("kubelet-claims").putObject("prepared");
        sections.putObject("kubelet-resizes").putObject("pending");
        sections.putObject("kubelet-volumes").putArray("missedRefreshes");
        sections.putObject("kubelet-projections").putObject("current");
        table("kubelet-projections", "frozen");
        kubelets.path("nodes").forEachEntry(this::splitNode);
        kubelets.path("workers").forEachEntry(this::splitWorker);
    }

    private void splitNode(String name, JsonNode node) {
        ObjectNode host = table("runtime", "hosts").withObjectProperty(name);
        ObjectNode machine =
                copy(node, table("machines", "byName").putObject(name), "name", "power", "boots", "faults");
        copy(host, machine, "cpuMillis", "memoryBytes").set("address", node.get("ip"));
        machine.put(
                "bootedAtMillis",
                node.path("power").asString().equals("ON")
                        ? host.path("onSinceMillis").asLong()
                        : 0);
        host.retain("name", "usage", "podUids");
        copy(node, table("kubelets", "configs").putObject(name), "size", "labels", "taints", "podRange");
        copy(
                node,
                table("kubelet-nodes", "byNode").putObject(name),
                "registered",
                "statusChanged",
                "statusReportedAtMillis");
        table("kubelet-addresses", "lastOffsets").set(name, node.get("lastPodOffset"));
        table("runtime-images", "byNode").set(name, node.get("images"));
        if (!node.path("pressures").isEmpty()) {
            table("kubelet-pressures", "byNode").set(name, node.get("pressures"));
        }
    }

    private void splitWorker(String uid, JsonNode old) {
        ObjectNode worker =
                copy(old, table("kubelet-pods", "workers").putObject(uid), "seen", "reported", "admittedAtMillis");
        worker.put("source", "api").set("withdrawn", old.get("goneFromApi"));
        writePodStage(old, worker.putObject("stage"));
        ArrayNode containers = worker.putArray("containers");
        for (JsonNode container : old.path("containers")) {
            ObjectNode kept = copy(
                    container,
                    containers.addObject(),
                    "name",
                    "image",
                    "restarts",
                    "pulls",
                    "allocated",
                    "replacing",
                    "probes");
            writeContainerStage(container, kept.putObject("stage"));
            if (hasVolumes(container.path("frozenProjections"))) {
                table("kubelet-projections", "frozen")
                        .withObjectProperty(uid)
                        .set(container.path("name").asString(), container.get("frozenProjections"));
            }
        }
        if (hasVolumes(old.path("projections"))) {
            table("kubelet-projections", "current").set(uid, old.get("projections"));
        }
        if (old.hasNonNull("claims")) {
            table("kubelet-claims", "prepared").set(uid, old.get("claims"));
        }
        if (old.hasNonNull("resizePending")) {
            table("kubelet-resizes", "pending").set(uid, old.get("resizePending"));
        }
        if (old.path("refreshMissed").asBoolean()
                && !old.path("stage").asString().equals("STOPPED")) {
            sections.withObjectProperty("kubelet-volumes")
                    .withArrayProperty("missedRefreshes")
                    .add(uid);
        }
    }

    private static void writePodStage(JsonNode old, ObjectNode stage) {
        switch (old.path("stage").asString()) {
            case "MOUNTING" ->
                copy(old, timed("mounting", old, stage), "obstacle").set("failures", old.get("mountFailures"));
            case "CREATING_SANDBOX" -> timed("creatingSandbox", old, stage);
            case "RUNNING" -> stage.put("@type", "running");
            case "STOPPING" ->
                writeFailure(old, copy(old, stage.put("@type", "stopping"), "graceSeconds", "killAtMillis"));
            default -> writeFailure(old, stage.put("@type", old.path("refused").asBoolean() ? "refused" : "stopped"));
        }
    }

    private static void writeFailure(JsonNode old, ObjectNode stage) {
        if (old.hasNonNull("failure")) {
            stage.putObject("failure")
                    .put("isDisruption", old.path("disrupted").asBoolean())
                    .set("cause", old.get("failure"));
        } else {
            stage.putNull("failure");
        }
    }

    private static void writeContainerStage(JsonNode old, ObjectNode stage) {
        switch (old.path("stage").asString()) {
            case "IDLE" -> copy(old, timed("idle", old, stage), "obstacle");
            case "PULLING" ->
                copy(old, timed("pulling", old, stage), "obstacle")
                        .set("startedAtMillis", old.get("pullStartedAtMillis"));
            case "PULL_FAILED" -> copy(old, timed("pullFailed", old, stage), "obstacle");
            case "CREATING" -> copy(old, timed("creating", old, stage), "obstacle");
            case "POST_START" -> copy(old, stage.put("@type", "postStart"), "hook");
            case "RUNNING" -> stage.put("@type", "running");
            case "PRE_STOP" -> {
                if (old.path("hookDone").asBoolean()) {
                    copy(old, stage.put("@type", "held"), "killAtMillis");
                } else {
                    copy(old, stage.put("@type", "preStop"), "killAtMillis", "hook");
                }
            }
            default ->
                copy(old, stage.put("@type", "signalled"), "killAtMillis")
                        .set("sparedUntilMillis", old.get("stageDueAtMillis"));
        }
    }

    private static ObjectNode timed(String type, JsonNode old, ObjectNode stage) {
        return stage.put("@type", type).set("dueAtMillis", old.get("stageDueAtMillis"));
    }

    private static boolean hasVolumes(JsonNode leaf) {
        return leaf instanceof POJONode tree && tree.getPojo() instanceof JsonObject volumes && !volumes.isEmpty();
    }

    private ObjectNode table(String section, String field) {
        return sections.withObjectProperty(section).withObjectProperty(field);
    }

    private static ObjectNode copy(JsonNode from, ObjectNode to, String... fields) {
        for (String field : fields) {
            to.set(field, from.get(field));
        }
        return to;
    }
}
