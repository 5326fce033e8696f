package dev.kubesim.service.replay;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.Checkpoints;
import dev.kubesim.service.storage.EventStore;
import dev.kubesim.service.storage.Heads;
import dev.kubesim.service.storage.JournalEntries;
import dev.kubesim.service.storage.JournalEntry;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.SimulationKey;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Reads a lab's whole {@link Recording} from storage. It wakes nothing, and waits for the database. */
@Component
public final class Recordings {
    public static final int MAX_DEEDS = 10_000;
    public static final String DAMAGED = "its journal is damaged";
    static final String CLEARED = "part of its history has been deleted";

    private static final int MAX_BYTES = 16 << 20;

    private final Heads heads;
    private final Checkpoints checkpoints;
    private final JournalEntries journal;
    private final EventStore events;
    private final Lineage lineage;

    Recordings(Heads heads, Checkpoints checkpoints, JournalEntries journal, EventStore events, Lineage lineage) {
        this.heads = heads;
        this.checkpoints = checkpoints;
        this.journal = journal;
        this.events = events;
        this.lineage = lineage;
    }

    /** Empty once the lab has been purged. */
    public Optional<Recording> of(SimulationKey key) {
        try {
            return heads.last(key).map(head -> read(key, head.moment()));
        } catch (BadInputException | UncheckedIOException unreadable) {
            return Optional.of(Recording.impossible(DAMAGED, List.of()));
        }
    }

    private Recording read(SimulationKey key, Moment head) {
        List<Recording.Deed> history = Chronology.byBeginning(events.list(
                        key,
                        EventStore.Filter.ofTypes(Recording.Deed.TYPES),
                        event -> Recording.Deed.of(event).isPresent(),
                        0,
                        MAX_DEEDS))
                .stream()
                .flatMap(stored -> Recording.Deed.of(stored.event()).stream())
                .toList();
        List<Checkpoints.Listed> listed = checkpoints.listAll(key);
        List<Recording.Stretch> stretches = new ArrayList<>();
        long bytes = 0;
        for (int timeline = 1; timeline <= head.timeline(); timeline++) {
            int wanted = timeline;
            Optional<Checkpoint> start = listed.stream()
                    .filter(each -> each.moment().timeline() == wanted)
                    .findFirst()
                    .flatMap(first -> checkpoints.read(key, first.moment()));
            if (start.isEmpty()) {
                return Recording.impossible(CLEARED, history);
            }
            Optional<Moment> end = timeline == head.timeline() ? Optional.of(head) : lineage.leftFor(key, timeline + 1);
            if (end.isEmpty()) {
                return Recording.impossible("the service was upgraded during the attempt", history);
            }
            List<JournalEntry> inputs = new ArrayList<>();
            Iterator<JournalEntry> entries = journal.between(
                    key, timeline, start.get().moment().steps(), end.get().steps());
            for (bytes += start.get().state().size(); bytes <= MAX_BYTES && entries.hasNext(); ) {
                JournalEntry entry = entries.next();
                inputs.add(entry);
                bytes += entry.input().size();
            }
            if (bytes > MAX_BYTES) {
                return Recording.impossible("its journal has more than " + (MAX_BYTES >> 20) + " MiB", history);
            }
            Recording.Deed opening = timeline == 1
                    ? null
                    : lineage.restoreOf(key, timeline)
                            .flatMap(restore -> Recording.Deed.of(restore.event()))
                            .orElse(null);
            stretches.add(new Recording.Stretch(opening, start.get().state(), inputs, end.get()));
        }
        return new Recording(
                stretches,
                listed.stream()
                        .map(Checkpoints.Listed::engineVersion)
                        .distinct()
                        .toList(),
                history,
                "");
    }
}
