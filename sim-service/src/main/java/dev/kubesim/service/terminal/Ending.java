package dev.kubesim.service.terminal;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.commandlog.CommandLogs;
import java.time.Instant;

/** How a command ends for one reader. For one who has missed a part of its output, it never ends in success. */
final class Ending {
    /** As ssh's, when the fault is not the command's. */
    private static final int OUTPUT_LOST = 255;

    private boolean hasLost;

    /** A line for standard error, or "". */
    String noticeBefore(CommandLogs.Page page) {
        hasLost |= page.lostBytes() > 0;
        return page.lostBytes() > 0 ? "kubesim: " + page.loss() + "\n" : "";
    }

    JsonObject of(CommandLogs.Page last) {
        CommandUpdate.Exit exit = requireNonNull(last.exit());
        CommandUpdate.Edit edit = exit.edit();
        return JsonObject.of("exitCode", hasLost && exit.exitCode() == 0 ? OUTPUT_LOST : exit.exitCode())
                .with("prompt", exit.prompt())
                .with("now", Instant.ofEpochMilli(last.nowMillis()).toString())
                .with(
                        "edit",
                        edit == null
                                ? null
                                : JsonObject.of(
                                        "id", edit.id(), "content", edit.content(), "fileName", edit.fileName()));
    }
}
