package dev.kubesim.service.replay;

import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.SimulationEvent;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.storage.JournalEntry;
import dev.kubesim.service.storage.Moment;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that happened in a lab, from its start and through its restores.
 *
 * @param stretches one for each timeline; none if there is an obstacle
 * @param engines the versions that recorded it
 * @param history what people and the scenario did, as the events told it
 * @param obstacle why it cannot be replayed, or ""
 */
@Stored("recording")
public record Recording(List<Stretch> stretches, List<String> engines, List<Deed> history, String obstacle) {
    /** @param opening the restore that began it */
    public record Stretch(@Nullable Deed opening, Bytes state, List<JournalEntry> inputs, Moment end) {}

    /** A command, a fault, or news of the scenario's. */
    public record Deed(EventType type, long timeMillis, String message, JsonObject data) {
        static final List<EventType> TYPES = List.of(EventType.COMMAND, EventType.CHAOS, EventType.SCENARIO);

        /** A frontend runs an empty command to learn the prompt. */
        public static Optional<Deed> of(SimulationEvent event) {
            return TYPES.contains(event.type()) && !event.message().isBlank()
                    ? Optional.of(new Deed(event.type(), event.timeMillis(), event.message(), event.data()))
                    : Optional.empty();
        }
    }

    public static Recording impossible(String obstacle, List<Deed> history) {
        return new Recording(List.of(), List.of(), history, obstacle);
    }

    public boolean isOurs() {
        return engines.stream().allMatch(Replay::isOurs);
    }
}
