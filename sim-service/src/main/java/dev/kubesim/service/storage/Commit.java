package dev.kubesim.service.storage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One simulation's progress, to be stored whole or not at all.
 *
 * @param epoch that of the writer's claim; a commit under an older one is refused
 * @param registration only in a simulation's first commit
 */
public record Commit(
        SimulationKey key,
        long epoch,
        Head head,
        List<JournalEntry> inputs,
        List<StoredEvent> events,
        @Nullable Checkpoint checkpoint,
        @Nullable Registration registration) {
    public static final long FIRST_EPOCH = 1;

    /** @param maxSimulations the tenant's quota, if it has one */
    public record Registration(
            SimulationRecord simulation, @Nullable Integer maxSimulations) {}

    public static Commit ofHead(SimulationKey key, long epoch, Head head) {
        return new Commit(key, epoch, head, List.of(), List.of(), null, null);
    }

    public Commit registering(Registration first) {
        return new Commit(key, epoch, head, inputs, events, checkpoint, first);
    }
}
