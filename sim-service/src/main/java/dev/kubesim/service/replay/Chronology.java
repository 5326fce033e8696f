package dev.kubesim.service.replay;

import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.storage.StoredEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A command's event comes when it ends, which is after the points that it has won. A reader expects it where it began. */
final class Chronology {
    private static final List<String> VERDICTS = List.of("objective", "points", "complete", "constraint");

    private Chronology() {}

    static List<StoredEvent> byBeginning(List<StoredEvent> events) {
        List<StoredEvent> ordered = new ArrayList<>();
        for (StoredEvent event : events) {
            int place = ordered.size();
            while (place > 0 && beganBefore(event, ordered.get(place - 1))) {
                place--;
            }
            ordered.add(place, event);
        }
        return ordered;
    }

    private static boolean beganBefore(StoredEvent later, StoredEvent earlier) {
        JsonObject data = later.event().data();
        JsonObject other = earlier.event().data();
        if (later.event().type() != EventType.COMMAND || !data.has("startedAt") || other.has("restoredTo")) {
            return false;
        } else if (data.has("startedStep")) {
            return earlier.timeline() == later.timeline()
                    && data.longInteger("startedStep", 0)
                            < other.longInteger("startedStep", earlier.event().step());
        }
        // An earlier release ran it, or a restore cut it short, so only the second at which it began is known.
        long startedMillis = millisOf(data);
        if (data.has("exitCode")
                && earlier.event().timeMillis() >= later.event().timeMillis()) {
            // That release judged nothing before an instant's commands had ended.
            return false;
        }
        long otherMillis =
                other.has("startedAt") ? millisOf(other) : earlier.event().timeMillis();
        return otherMillis >= startedMillis + (VERDICTS.contains(other.string("kind")) ? 0 : 1000);
    }

    private static long millisOf(JsonObject command) {
        return Instant.parse(command.string("startedAt")).toEpochMilli();
    }
}
