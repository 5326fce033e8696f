package dev.kubesim.service.simulation;

import dev.kubesim.service.problem.Problem;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a request names a state of a simulation: by one of these, or with none the present. */
public record Bookmark(
        @Nullable String snapshot,
        @Nullable Long atEvent,
        @Nullable Long beforeEvent) {
    public Bookmark {
        if (Stream.of(snapshot, atEvent, beforeEvent).filter(Objects::nonNull).count() > 1) {
            throw Problem.badRequest("snapshot, atEvent, beforeEvent: give only one of them");
        }
    }

    public boolean isPresentState() {
        return snapshot == null && atEvent == null && beforeEvent == null;
    }

    /** Of an earlier state, for the history. */
    public String describe() {
        if (snapshot != null) {
            return "snapshot " + snapshot;
        } else if (beforeEvent != null) {
            return "before event " + beforeEvent;
        }
        return Objects.equals(atEvent, 0L) ? "the start" : "event " + atEvent;
    }
}
