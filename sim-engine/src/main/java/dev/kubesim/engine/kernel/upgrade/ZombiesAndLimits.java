package dev.kubesim.engine.kernel.upgrade;

import java.util.List;

/** Processes left no zombies, and had no niceness or limits of their own. */
final class ZombiesAndLimits {
    private ZombiesAndLimits() {}

    static void upgrade(StoredTree stored) {
        for (String section : List.of("shell.containers", "shell.terminalUserlands")) {
            stored.each("section/" + section + "/userlands/*/processes/*", process -> {
                boolean isVisitor = process.path("parent").isObject()
                        && !process.path("parent")
                                .path("userland")
                                .equals(process.path("id").path("userland"));
                process.put("isVisitor", isVisitor).putNull("allowances").putArray("zombies");
            });
        }
    }
}
