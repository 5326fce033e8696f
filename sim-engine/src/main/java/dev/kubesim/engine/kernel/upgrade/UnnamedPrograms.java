package dev.kubesim.engine.kernel.upgrade;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Snapshots of formats 1 and 2 hold a suspended program's state without its name. This gives it that of version 1. */
public final class UnnamedPrograms {
    /** Each of kubectl's states by a field that none before it in this order has. */
    private static final ImmutableMap<String, String> KUBECTL = ImmutableMap.<String, String>builder()
            .put("replacements", "kubectl-recreate")
            .put("toConfirm", "kubectl-delete")
            .put("toEvict", "kubectl-drain")
            .put("originals", "kubectl-edit")
            .put("columns", "kubectl-get")
            .put("feed", "kubectl-events")
            .put("feeds", "kubectl-rollout-status")
            .put("sources", "kubectl-logs")
            .put("cursor", "kubectl-raw-watch")
            .put("ended", "kubectl-session")
            .put("process", "kubectl-stream")
            .put("failed", "kubectl-wait")
            .buildOrThrow();

    private UnnamedPrograms() {}

    public static void name(ObjectNode process) {
        JsonNode state = process.path("state");
        if (state.isNull() || state.isMissingNode()) {
            return;
        }
        ObjectNode named = process.putObject("state");
        named.put(StoredTree.PROGRAM_KEY, nameOf(process.path("program").stringValue(""), state));
        if (state.isObject()) {
            named.set("value", state);
        } else if (state.isString()) {
            named.putObject("value").set("cursor", state);
        } else {
            named.putObject("value");
        }
    }

    private static String nameOf(String program, JsonNode state) {
        return switch (program) {
            case "bash", "terminal", "[", "echo", "false", "kill", "printf", "pwd", "test", "true" -> "shell";
            case "cut", "fold", "rev" -> "reading";
            case "less", "more" -> "cat";
            case "egrep", "fgrep" -> "grep";
            case "nano", "vi", "vim" -> "editor";
            case "curl", "wget" -> "downloads";
            case "dig", "host", "nslookup" -> "dns-query";
            case "tail" -> state.has("sizes") ? "tail" : "reading";
            case "nc" -> state.isObject() ? "nc" : "nc-listen";
            case "container-stream" -> nameOfStream(state);
            case "kubectl" ->
                KUBECTL.entrySet().stream()
                        .filter(entry -> state.has(entry.getKey()))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse("kubectl-scale");
            default -> program;
        };
    }

    private static String nameOfStream(JsonNode state) {
        if (state.isObject()) {
            return state.has("process") ? "stream-exec" : "stream-attach";
        }
        return state.isString() ? "stream-log" : "stream-forward";
    }
}
