package dev.kubesim.service.terminal;

import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.commandlog.CommandLogs;
import dev.kubesim.service.http.Frames;
import java.util.ArrayList;
import java.util.List;
import org.springframework.http.codec.ServerSentEvent;

/** Turns the pages of one command's output into frames. A frame's id is the cursor after it. */
final class CommandFrames {
    private final Ending ending = new Ending();
    private boolean started;

    List<ServerSentEvent<Object>> of(CommandLogs.Page page) {
        List<ServerSentEvent<Object>> frames = new ArrayList<>();
        long cursor = page.start();
        if (!started) {
            started = true;
            JsonObject id = JsonObject.of("id", Long.toString(page.commandId()));
            frames.add(Frames.of(cursor - page.lostBytes(), "started", id));
        }
        String notice = ending.noticeBefore(page);
        if (!notice.isEmpty()) {
            frames.add(text(cursor, true, notice));
        }
        for (CommandUpdate.Output chunk : page.chunks()) {
            cursor += chunk.bytes().size();
            frames.add(text(cursor, chunk.isError(), chunk.bytes().text()));
        }
        if (page.exit() != null) {
            frames.add(Frames.of(null, "exit", ending.of(page)));
        }
        return frames.isEmpty() ? List.of(Frames.heartbeat(cursor)) : frames;
    }

    private static ServerSentEvent<Object> text(long cursor, boolean isError, String text) {
        return Frames.of(cursor, isError ? "stderr" : "stdout", JsonObject.of("text", text));
    }
}
