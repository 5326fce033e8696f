package dev.kubesim.engine.kernel.upgrade;

import tools.jackson.databind.node.IntNode;

/** Containers had no capabilities and shared no processes. Those that run get the runtime's defaults until they restart. */
final class Isolations {
    private Isolations() {}

    static void upgrade(StoredTree stored) {
        stored.add("section/runtime/sandboxes/*/runs/*", "initPid", IntNode.valueOf(1));
        upgradeUserlands(stored, "section/shell.containers/userlands/*", true);
        upgradeUserlands(stored, "section/shell.terminalUserlands/userlands/*", false);
    }

    private static void upgradeUserlands(StoredTree stored, String path, boolean areContainers) {
        stored.each(
                path + "/spec",
                spec -> spec.putObject("isolation")
                        .put("privileged", !areContainers)
                        .put("noNewPrivileges", false)
                        .put("seccomp", false)
                        .put("appArmor", areContainers)
                        .put("pidNamespace", "")
                        .putObject("capabilities")
                        .put("mask", areContainers ? 0xa80425fbL : 0x1ffffffffffL));
        stored.each(
                path + "/processes/*",
                process -> process.put("isInit", process.path("id").path("pid").intValue() == 1)
                        .putNull("title")
                        .putNull("workers")
                        .putNull("appetite"));
    }
}
