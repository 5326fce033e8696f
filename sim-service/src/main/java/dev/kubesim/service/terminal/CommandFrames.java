package dev.kubesim.service.terminal;

import dev.kubesim.engine.CommandUpdate;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.hosting.CommandLogs;
import dev.kubesim.service.http.Frames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.codec.ServerSentEvent;

/** Turns the pages of one command's output into frames. A frame's id is the cursor after it. */
final class CommandFrames {
    static final String MISSED = "kubesim: some output was dropped, since it came faster than it was read\n";

    private final Utf8Stream stdout = new Utf8Stream();
    private final Utf8Stream stderr = new Utf8Stream();
    private boolean started;

    List<ServerSentEvent<Object>> of(CommandLogs.Page page) {
        List<ServerSentEvent<Object>> frames = new ArrayList<>();
        if (!started) {
            started = true;
            frames.add(Frames.of(null, "started", JsonObject.of("id", Long.toString(page.commandId()))));
        }
        addText(frames, null, true, page.missed() ? MISSED : "");
        long cursor = page.next() - page.chunks().size();
        for (CommandUpdate.Output chunk : page.chunks()) {
            addText(frames, ++cursor, chunk.isError(), (chunk.isError() ? stderr : stdout).decode(chunk.bytes()));
        }
        CommandUpdate.Exit exit = page.exit();
        if (exit != null) {
            addText(frames, null, false, stdout.finish());
            addText(frames, null, true, stderr.finish());
            frames.add(Frames.of(null, "exit", ending(exit, page.nowMillis())));
        }
        return frames.isEmpty() ? List.of(Frames.heartbeat(page.next())) : frames;
    }

    private static void addText(List<ServerSentEvent<Object>> frames, @Nullable Long id, boolean isError, String text) {
        if (!text.isEmpty()) {
            frames.add(Frames.of(id, isError ? "stderr" : "stdout", JsonObject.of("text", text)));
        }
    }

    private static JsonObject ending(CommandUpdate.Exit exit, long nowMillis) {
        CommandUpdate.Edit edit = exit.edit();
        return JsonObject.of("exitCode", exit.exitCode(), "prompt", exit.prompt())
                .with("now", Instant.ofEpochMilli(nowMillis).toString())
                .with(
                        "edit",
                        edit == null
                                ? null
                                : JsonObject.of(
                                        "id", edit.id(), "content", edit.content(), "fileName", edit.fileName()));
    }
}
