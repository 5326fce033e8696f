package dev.kubesim.engine.kernel.upgrade;

import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;

/** Finds the processes that act out a behaviour of the built-in catalogue, and hands them to programs that are written in Java. */
final class RunningBehaviors {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /**
     * One such process.
     *
     * @param name its program's name in the catalogue
     * @param image the image as it was pulled, with its registry and tag
     * @param isAdded whether the lab added the image's entry, which then names the program under "programs"
     * @param progress its state, or a missing node if it has not yet taken a step
     */
    record Running(
            StoredTree stored,
            ObjectNode process,
            ObjectNode run,
            String name,
            String image,
            boolean isAdded,
            JsonNode progress) {
        /** The first port that it listens on, or 0. */
        int port() {
            return run.path("tasks").values().stream()
                    .filter(task -> task.path("pid").equals(process.path("id").path("pid")))
                    .mapToInt(task -> task.path("bindings").path(0).path("port").asInt(0))
                    .findFirst()
                    .orElse(0);
        }

        /** It takes its next step at once, as that program and in that state. One that was stopping is told to again. */
        void become(String program, String state, ObjectNode value) {
            process.put("program", program);
            if (!progress.isMissingNode()) {
                process.putObject("state").put(StoredTree.PROGRAM_KEY, state).set("value", value);
            }
            if (progress.path("stage").asString("").equals("STOPPING")) {
                process.putArray("pending").add("TERM");
            }
            ObjectNode wakeup = NODES.objectNode()
                    .put("@type", "run")
                    .set("process", process.get("id").deepCopy());
            stored.each("section/timeline", timeline -> {
                ArrayNode pending = timeline.withArrayProperty("pending");
                pending.removeIf(timer -> timer.path("wakeup").equals(wakeup));
                pending.insertObject(0)
                        .put("dueMillis", timeline.get("nowMillis").longValue())
                        .put("owner", "shell.processes")
                        .set("wakeup", wakeup);
            });
        }
    }

    private RunningBehaviors() {}

    /** An entry's own "main" is left out, whatever it is called. */
    static void each(StoredTree stored, Consumer<Running> action) {
        List<JsonObject> added = stored.find("section/registry/added/*").stream()
                .map(entry -> (JsonObject) ((POJONode) entry).getPojo())
                .toList();
        JsonNode userlands =
                stored.root().path("section").path("shell.containers").path("userlands");
        stored.each("section/runtime/sandboxes/*/runs/*", run -> {
            String image = run.path("image").path("name").asString();
            List<JsonObject> entries = added.stream()
                    .limit(run.path("image").path("addedEntries").asInt())
                    .filter(entry -> describes(entry, image))
                    .toList();
            for (JsonNode process :
                    userlands.path(run.path("userland").asString()).path("processes")) {
                if (process.path("program").asString().equals("image-program")) {
                    JsonNode progress = process.path("state").path("value");
                    String name = progress.path("program")
                            .asString(lastName(process.path("command").path(0).asString()));
                    if (entries.isEmpty() || sharesProgram(entries.get(entries.size() - 1), name)) {
                        action.accept(new Running(
                                stored, (ObjectNode) process, run, name, image, !entries.isEmpty(), progress));
                    }
                }
            }
        });
    }

    private static boolean describes(JsonObject entry, String image) {
        String repository = image.replaceFirst("(:[^:/@]*)?(@.*)?$", "");
        List<String> tags = entry.strings("tags");
        return (tags.isEmpty() || image.contains("@") || tags.contains(image.substring(image.lastIndexOf(':') + 1)))
                && Stream.concat(Stream.of(entry.string("name")), entry.strings("aliases").stream())
                        .anyMatch(name -> List.of(name, "docker.io/" + name, "docker.io/library/" + name)
                                .contains(repository));
    }

    private static boolean sharesProgram(JsonObject entry, String name) {
        String main = Stream.concat(entry.strings("entrypoint").stream(), entry.strings("cmd").stream())
                .findFirst()
                .orElse("app");
        return entry.strings("programs").contains(name)
                && !(entry.has("main") && lastName(main).equals(name));
    }

    private static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
