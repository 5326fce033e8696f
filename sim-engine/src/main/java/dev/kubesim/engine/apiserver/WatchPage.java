package dev.kubesim.engine.apiserver;

import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/**
 * The next part of a watch. The server keeps nothing for a watcher: the cursor is all its state.
 *
 * @param events each {@code {type, object}}; an ERROR event, with a Status, ends the watch
 * @param cursor what to pass for the next page
 * @param more whether the next page is ready now
 */
public record WatchPage(List<JsonObject> events, String cursor, boolean more, List<String> warnings) {}
