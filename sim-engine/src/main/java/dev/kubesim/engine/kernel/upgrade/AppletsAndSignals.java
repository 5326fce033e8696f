package dev.kubesim.engine.kernel.upgrade;

import java.util.List;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.NullNode;

/** Processes know whether they are BusyBox's, and how a child died. A container that runs keeps the tools that it had. */
final class AppletsAndSignals {
    private AppletsAndSignals() {}

    static void upgrade(StoredTree stored) {
        for (String section : List.of("shell.containers", "shell.terminalUserlands")) {
            String processes = "section/" + section + "/userlands/*/processes/*";
            stored.add(processes, "isApplet", BooleanNode.FALSE);
            stored.add(processes + "/children/*", "killedBy", NullNode.getInstance());
        }
        stored.each(
                "section/shell.containers/userlands/*/spec",
                spec -> spec.put("image", spec.path("image").asString() + " +"));
    }
}
