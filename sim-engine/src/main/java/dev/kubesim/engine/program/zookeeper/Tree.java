package dev.kubesim.engine.program.zookeeper;

import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The znodes by path, and the number of the last change to them. */
record Tree(JsonObject json) {
    private static final int MAX_NODES = 1000;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "EEE MMM dd HH:mm:ss 'UTC' yyyy", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    /** What a client prints, and the tree after its command. */
    record Outcome(Tree tree, String output, String remarks) {}

    static Tree parse(Bytes text, Work work) {
        work.charge(100L * text.size());
        return new Tree(JsonText.parse(text.text()).asObject());
    }

    int transaction() {
        return json.integer("transaction");
    }

    /** @param command one of {@link ZooKeeper#COMMANDS} */
    Outcome run(String command, String path, String data, long nowMillis) {
        JsonObject node = nodes().object(path);
        if (command.equals("create")) {
            return exists(path)
                    ? remark("Node already exists: " + path)
                    : !exists(FilePaths.parent(path))
                            ? remark("Node does not exist: " + path)
                            : nodes().size() >= MAX_NODES
                                    ? remark(Notices.PREFIX + "more than " + MAX_NODES + " znodes are not simulated")
                                    : new Outcome(
                                            with(
                                                    path,
                                                    JsonObject.of(
                                                            "createdBy",
                                                            transaction() + 1,
                                                            "createdAt",
                                                            nowMillis,
                                                            "version",
                                                            -1),
                                                    data,
                                                    nowMillis),
                                            "",
                                            "Created " + path + "\n");
        } else if (!exists(path)) {
            return remark("Node does not exist: " + path);
        }
        return switch (command) {
            case "get" -> new Outcome(this, node.string("data") + "\n", describe(path));
            case "ls" -> new Outcome(this, children(path) + "\n", "");
            case "set" -> {
                Tree changed = with(path, node, data, nowMillis);
                yield new Outcome(changed, "", changed.describe(path));
            }
            default ->
                children(path).isEmpty()
                        ? new Outcome(withNodes(nodes().without(path)), "", "")
                        : remark("Node not empty: " + path);
        };
    }

    private Outcome remark(String line) {
        return new Outcome(this, "", line + "\n");
    }

    private JsonObject nodes() {
        return json.object("nodes").withDefault("/zookeeper", JsonObject.EMPTY);
    }

    private boolean exists(String path) {
        return path.equals("/") || nodes().has(path);
    }

    private List<String> children(String path) {
        return nodes().keys().stream()
                .filter(other -> !other.equals("/") && FilePaths.parent(other).equals(path))
                .map(FilePaths::name)
                .toList();
    }

    private Tree with(String path, JsonObject node, String data, long nowMillis) {
        return withNodes(nodes().with(
                        path,
                        node.withAll(JsonObject.of(
                                "data",
                                data,
                                "changedBy",
                                transaction() + 1,
                                "changedAt",
                                nowMillis,
                                "version",
                                node.integer("version") + 1))));
    }

    private Tree withNodes(JsonObject nodes) {
        return new Tree(JsonObject.of("transaction", transaction() + 1, "nodes", nodes));
    }

    private String describe(String path) {
        JsonObject node = nodes().object(path);
        return "cZxid = 0x" + Integer.toHexString(node.integer("createdBy"))
                + "\nctime = " + TIME.format(Instant.ofEpochMilli(node.longInteger("createdAt", 0)))
                + "\nmZxid = 0x" + Integer.toHexString(node.integer("changedBy"))
                + "\nmtime = " + TIME.format(Instant.ofEpochMilli(node.longInteger("changedAt", 0)))
                + "\ndataVersion = " + node.integer("version")
                + "\naclVersion = 0\nephemeralOwner = 0x0\ndataLength = "
                + Bytes.utf8(node.string("data")).size()
                + "\nnumChildren = " + children(path).size() + "\n";
    }
}
