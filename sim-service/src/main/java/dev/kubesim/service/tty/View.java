package dev.kubesim.service.tty;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is new on a terminal for one viewer. At a heartbeat it is nothing.
 *
 * @param notes a tab's text frames, which follow the bytes
 * @param exitCode only in the last view of a Pod's terminal
 */
public record View(
        Bytes bytes, List<JsonObject> notes, @Nullable Integer exitCode) {
    public boolean isEmpty() {
        return bytes.isEmpty() && notes.isEmpty() && exitCode == null;
    }
}
