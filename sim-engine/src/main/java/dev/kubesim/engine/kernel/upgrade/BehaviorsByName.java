package dev.kubesim.engine.kernel.upgrade;

import com.google.common.collect.ImmutableMap;
import java.util.List;

/** A running program knew its behaviour by its position in the catalogue. These are the names of those positions. */
final class BehaviorsByName {
    /** No task runs a script, so one at such a position runs an image's own program of the same name. */
    private static final String SCRIPT = "main";

    private static final List<String> PYTHON = List.of(SCRIPT, "http-server", "print", "no-input");
    private static final ImmutableMap<String, List<String>> NAMES = ImmutableMap.of(
            "nginx", List.of(SCRIPT, SCRIPT, SCRIPT, SCRIPT, SCRIPT, "serve"),
            "httpd", List.of("serve"),
            "python", PYTHON,
            "python3", PYTHON,
            "node", List.of(SCRIPT, "no-input"),
            "perl", List.of("pi", SCRIPT, "no-input"),
            "agnhost", List.of("liveness", "netexec", "serve-hostname", "grpc-health-checking", "pause"));

    private BehaviorsByName() {}

    static void upgrade(StoredTree stored) {
        stored.each("section/runtime/sandboxes/*/runs/*/tasks/*", task -> {
            List<String> names = NAMES.get(task.get("program").asString());
            task.put(
                    "behavior",
                    names == null ? "main" : names.get(task.get("behavior").intValue()));
        });
    }
}
