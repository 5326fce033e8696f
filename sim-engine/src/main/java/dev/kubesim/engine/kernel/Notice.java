package dev.kubesim.engine.kernel;

import dev.kubesim.engine.model.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * Something that a lab met and does not simulate.
 *
 * @param id rises from one to the next
 * @param object null if a terminal met it, or if it stands for the objects that are too many to list
 * @param uid of the latest object of that name to meet it; otherwise ""
 * @param count how often it was met; once for each object, unless its Event has expired
 * @param backstage whether a scenario's script or an instructor in a student's lab met it, so that the student may not see it
 */
public record Notice(long id, @Nullable ObjectRef object, String uid, String message, long count, boolean backstage) {
    Notice again(String latestUid) {
        return new Notice(id, object, latestUid, message, count + 1, backstage);
    }

    public JsonObject toJson() {
        JsonObject json = JsonObject.of("message", message, "count", count);
        return object == null ? json : json.with("object", object.toJson());
    }
}
