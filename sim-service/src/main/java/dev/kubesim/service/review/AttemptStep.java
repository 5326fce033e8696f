package dev.kubesim.service.review;

import com.google.common.base.Ascii;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Timestamps;
import dev.kubesim.service.replay.Recording;
import dev.kubesim.service.replay.RecordingPlayer;
import org.jspecify.annotations.Nullable;

/**
 * One thing that was done in an attempt.
 *
 * @param position null if the attempt cannot be replayed
 * @param output null unless it is a command that was replayed
 * @param score once it had been judged; null if that is not known
 */
record AttemptStep(
        Recording.Deed deed,
        RecordingPlayer.@Nullable Position position,
        @Nullable String output,
        boolean isTruncated,
        @Nullable Integer score) {

    static AttemptStep told(Recording.Deed deed) {
        return new AttemptStep(deed, null, null, false, null);
    }

    JsonObject toJson(int index) {
        JsonObject data = deed.data();
        return JsonObject.of(
                        "index",
                        index,
                        "type",
                        Ascii.toLowerCase(deed.type().name()),
                        "time",
                        data.string("startedAt", Timestamps.format(deed.timeMillis())),
                        "actor",
                        data.string("actor", "scenario"),
                        "role",
                        data.string("role", "scenario"),
                        "command",
                        deed.message() + (data.has("answer") ? ": " + data.string("answer") : ""),
                        "output",
                        output == null && data.has("error") ? data.string("error") : output,
                        "exitCode",
                        data.has("exitCode") ? data.integer("exitCode") : null,
                        "score",
                        score)
                .withUnlessEmpty("terminal", data.string("terminal"))
                .withUnlessEmpty("truncated", isTruncated);
    }
}
