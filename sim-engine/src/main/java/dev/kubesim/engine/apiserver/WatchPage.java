package dev.kubesim.engine.apiserver;

import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/**
 * The next part of a watch. The server keeps nothing for a watcher: the cursor is all its state.
 *
 * @param events each {@code {type, object}}; an ERROR event, with a Status, ends the watch
 * @param cursor what to pass for the next page
 * @param more whether the next page is ready now
 * @param nextBytes the size of the first event that there was no room for; otherwise 0
 * @param listing whether some objects that the watch starts with are still to come. They are not in the order of their
 *     resourceVersions, so a client that resumed from here would miss some.
 */
public record WatchPage(
        List<JsonObject> events, String cursor, boolean more, long nextBytes, boolean listing, List<String> warnings) {
    public boolean hasEnded() {
        return events.stream().anyMatch(event -> event.string("type").equals("ERROR"));
    }
}
