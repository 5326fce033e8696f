package dev.kubesim.engine.kernel.upgrade;

import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;

/** A probe could only pass or fail. /etc/hosts and its like could not be written, and the termination log was the image's. */
final class VerdictsAndBindMounts {
    private static final String CONTAINERS = "section/kubelet-pods/workers/*/containers/*";
    private static final String TERMINATION_LOG = "/dev/termination-log";

    private VerdictsAndBindMounts() {}

    static void upgrade(StoredTree stored) {
        stored.add(CONTAINERS, "hookFailed", BooleanNode.FALSE);
        for (String attempt : List.of("/probes/*/attempt", "/stage/hook")) {
            stored.each(
                    CONTAINERS + attempt + "/result",
                    result -> result.put("verdict", result.remove("passed").asBoolean() ? "SUCCESS" : "FAILURE"));
        }
        stored.each(
                "section/shell.containers/userlands/*/spec/mounts/*/generator=network",
                mount -> mount.put("readOnly", false));
        stored.each(
                "section",
                sections -> sections.path("shell.containers").path("userlands").forEachEntry((id, userland) -> {
                    boolean isWritten = sections.path("shell.files")
                            .path("volumes")
                            .path("root:" + id)
                            .has(TERMINATION_LOG);
                    if (!isWritten && userland.path("spec").path("mounts") instanceof ArrayNode mounts) {
                        mounts.addObject()
                                .put("path", TERMINATION_LOG)
                                .put("volume", "")
                                .put("subPath", "/log")
                                .put("readOnly", false)
                                .put("generator", "termination-log");
                    }
                }));
    }
}
