package dev.kubesim.engine.kernel.upgrade;

import java.util.List;

/** What a process runs in was called its machine, which now means a node. */
final class UserlandNames {
    private static final List<String> SECTIONS = List.of("section/shell.containers", "section/shell.terminalUserlands");
    private static final List<String> IN_A_PROCESS = List.of("id", "parent", "children/*/id");

    /** For each, a program's name and then a path in its state. */
    private static final List<String> IN_A_PROGRAM = List.of(
            "awk/value/channels/child",
            "find/value/child",
            "kubectl-edit/value/editor/process",
            "kubectl-session/value/process",
            "kubectl-stream/value/process",
            "shell/value/frames/*/@type=children/children/*",
            "shell/value/published/jobs/*/process",
            "shell/value/state/jobs/*/process",
            "shell/value/substitutions/running",
            "stream-exec/value/process",
            "timeout/value/child",
            "watch/value/child",
            "xargs/value/running/*");

    private static final List<String> ELSEWHERE = List.of(
            "section/runtime/sandboxes/*/runs/*",
            "section/runtime-commands/commands/*/process",
            "section/shell.terminals/runs/*/editor",
            "section/shell.terminals/runs/*/leader",
            "section/shell.terminals/sessions/*/shell/jobs/*/process",
            "timer/shell.processes",
            "timer/shell.processes/process");

    private UserlandNames() {}

    static void upgrade(StoredTree stored) {
        stored.rename("section", "shell.terminalMachines", "shell.terminalUserlands");
        for (String section : SECTIONS) {
            stored.rename(section, "machines", "userlands");
            String process = section + "/userlands/*/processes/*/";
            IN_A_PROCESS.forEach(path -> renameField(stored, process + path));
            IN_A_PROGRAM.forEach(path -> renameField(stored, process + "state/@program=" + path));
        }
        ELSEWHERE.forEach(path -> renameField(stored, path));
    }

    private static void renameField(StoredTree stored, String path) {
        stored.rename(path, "machine", "userland");
    }
}
