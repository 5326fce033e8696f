package dev.kubesim.engine.kernel.upgrade;

import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;

/** The runtime held the state of the catalogue's programs and of {@code nc -l}, and HTTP bodies were text. Now each process has its own state. */
final class ProgramStates {
    private static final String CONTAINERS = "section/shell.containers/userlands";
    private static final String TERMINALS = "section/shell.terminalUserlands/userlands";
    private static final List<String> OF_A_BEHAVIOR =
            List.of("program", "behavior", "stage", "readyAtMillis", "stopAtMillis", "parameters", "routes");

    private ProgramStates() {}

    static void upgrade(StoredTree stored) {
        Map<String, JsonNode> userlands = new TreeMap<>();
        for (String section : List.of(CONTAINERS, TERMINALS)) {
            stored.each(
                    section, all -> all.properties().forEach(each -> userlands.put(each.getKey(), each.getValue())));
        }
        stored.each("section/runtime/sandboxes/*/runs/*", run -> {
            JsonNode processes = userlands
                    .getOrDefault(run.path("userland").asString(), run.objectNode())
                    .path("processes");
            ArrayNode tasks = run.withArrayProperty("tasks");
            tasks.forEach(task -> moveBehavior((ObjectNode) task, processes));
            run.path("plainListeners").forEach(listener -> moveListener(listener, tasks.addObject(), processes));
            run.remove("plainListeners");
        });
        for (JsonNode userland : userlands.values()) {
            userland.path("processes").forEach(process -> upgradeProcess(process, userlands));
        }
    }

    private static void moveBehavior(ObjectNode task, JsonNode processes) {
        ObjectNode state = newState(processes, task, "behavior");
        state.set("startedAtMillis", task.get("startedAtMillis"));
        task.put("accepting", task.path("stage").asString().equals("LISTENING"));
        OF_A_BEHAVIOR.forEach(field -> state.set(field, task.remove(field)));
        task.remove("directory");
        task.path("bindings").forEach(binding -> ((ObjectNode) binding).put("streams", false));
    }

    private static void moveListener(JsonNode listener, ObjectNode task, JsonNode processes) {
        task.put("pid", listener.path("pid").intValue())
                .put("startedAtMillis", 0)
                .put("cpuMillis", 0)
                .put("memoryBytes", 400 << 10)
                .put("leakBytesPerSecond", 0)
                .put("cpuMillisPerRequest", 0)
                .put("accepting", true);
        task.putArray("bindings")
                .addObject()
                .put("port", listener.path("port").intValue())
                .put("loopbackOnly", false)
                .put("streams", true);
        ObjectNode state = newState(processes, task, "nc-listen");
        state.set("input", bytesOf(listener.path("response")));
        state.set("request", bytesOf(listener.path("request")));
        // What it waited on has another name now.
        ObjectNode process = (ObjectNode) processes.path(task.path("pid").asString());
        String topic = process.path("topics").path(0).stringValue("");
        process.putArray("topics").add(topic.replaceFirst("^port:", "sockets:"));
    }

    private static ObjectNode newState(JsonNode processes, JsonNode task, String name) {
        ObjectNode process = (ObjectNode) processes.path(task.path("pid").asString());
        return process.putObject("state").put(StoredTree.PROGRAM_KEY, name).putObject("value");
    }

    private static void upgradeProcess(JsonNode process, Map<String, JsonNode> userlands) {
        String name = process.path("state").path(StoredTree.PROGRAM_KEY).stringValue("");
        if (!(process.path("state").path("value") instanceof ObjectNode state)) {
            return;
        }
        if (name.equals("downloads")) {
            state.set("body", bytesOf(state.path("body")));
            upgradeTransfer(state.path("transfer"));
        } else if (name.equals("nc")) {
            putBack(state.remove("input"), process.path("descriptors").path("0"), userlands);
            // One that had connected connects again, since it now needs a socket.
            if (List.of("DONE", "NO_ANSWER", "ANSWER_TIMEOUT")
                    .contains(state.at("/transfer/result/ending").stringValue(""))) {
                state.withObjectProperty("transfer").putNull("result");
            }
            upgradeTransfer(state.path("transfer"));
        }
    }

    private static void upgradeTransfer(JsonNode stored) {
        if (stored instanceof ObjectNode transfer) {
            transfer.put("ip", "").putNull("socket");
            if (transfer.path("result") instanceof ObjectNode result) {
                result.set("body", bytesOf(result.path("body")));
            }
        }
    }

    /** nc read all of its input before it connected, and now reads it afterwards. */
    private static void putBack(JsonNode input, JsonNode descriptor, Map<String, JsonNode> userlands) {
        JsonNode holder = userlands.get(descriptor.path("holder").stringValue(""));
        if (holder != null
                && !input.stringValue("").isEmpty()
                && holder.path("pipes").path(descriptor.path("name").asString()) instanceof ObjectNode pipe) {
            pipe.set("data", bytesOf(input));
        }
    }

    private static JsonNode bytesOf(JsonNode text) {
        return new POJONode(Bytes.utf8(text.stringValue("")));
    }
}
