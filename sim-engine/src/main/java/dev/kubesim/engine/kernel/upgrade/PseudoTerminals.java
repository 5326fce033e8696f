package dev.kubesim.engine.kernel.upgrade;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Processes and terminals may have a pseudo-terminal, and shells control jobs. Nothing that is stored had either. */
final class PseudoTerminals {
    private PseudoTerminals() {}

    static void upgrade(StoredTree stored) {
        stored.each("input/@type=start-command", input -> input.putNull("window"));
        for (String section : List.of("shell.containers", "shell.terminalUserlands")) {
            stored.each("section/" + section + "/userlands/*/pipes/*", pipe -> pipe.putNull("tty"));
            stored.each("section/" + section + "/userlands/*/processes/*", PseudoTerminals::upgradeProcess);
        }
        for (String state :
                List.of("program/shell/state", "program/shell/published", "section/shell.terminals/sessions/*/shell")) {
            stored.each(
                    state,
                    shell -> shell.putNull("prompts").put("linesWarned", 0).put("hasLoggedOut", false));
            stored.each(state + "/jobs/*", job -> {
                job.put("group", 0)
                        .put("directory", "")
                        .put("order", 0)
                        .putNull("signal")
                        .put("isNews", false)
                        .putArray("earlier");
            });
        }
        stored.each(
                "program/shell",
                shell -> shell.put("controlsJobs", false).put("typedText", "").putNull("history"));
        stored.each("program/shell/frames/*/@type=prompt", prompt -> prompt.put("isPrepared", false));

        stored.each(
                "section/shell.terminals",
                terminals -> terminals.put("idleBytes", 0).putArray("idleOutput"));
        stored.each("section/shell.terminals/runs/*", run -> run.putNull("tty").put("outputBytesAtInput", 0));
        stored.each("section/shell.terminals/runs/*/tag", tag -> tag.put("isTyped", false));
        stored.each("section/shell.terminals/sessions/*", session -> {
            JsonNode commands = session.remove("history");
            session.putNull("tty")
                    .putObject("history")
                    .set("commands", commands)
                    .set("forgotten", session.remove("forgotten"));
        });
    }

    private static void upgradeProcess(ObjectNode process) {
        process.putNull("tty")
                .put("group", 0)
                .putNull("asking")
                .putNull("stoppedBy")
                .putNull("edit")
                .putNull("editOutcome");
        JsonNode text = process.remove("editedText");
        if (!text.isNull()) {
            process.putObject("editOutcome")
                    .put("fileName", "")
                    .put("exitCode", 0)
                    .set("text", text);
        }
    }
}
