package dev.kubesim.service.replay;

import dev.kubesim.service.storage.Checkpoints;
import dev.kubesim.service.storage.EventStore;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.StoredEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Finds the events that are sure to be rebuilt exactly: those that this engine recorded, and those at a checkpoint. */
final class Rewindable {
    private final SimulationKey key;
    private final Checkpoints checkpoints;
    private final EventStore events;

    Rewindable(SimulationKey key, Checkpoints checkpoints, EventStore events) {
        this.key = key;
        this.checkpoints = checkpoints;
        this.events = events;
    }

    /** Whether a checkpoint is an event's state as it is. The first checkpoint follows the events of a cluster's start. */
    static boolean isAt(Moment checkpoint, Moment event) {
        return checkpoint.equals(event)
                || (event.timeline() == 1
                        && event.nowMillis() == checkpoint.nowMillis()
                        && event.steps() < checkpoint.steps());
    }

    /** Leaves out the stretch between two checkpoints that the event itself is in, which has just failed. */
    OptionalLong nearestTo(long eventId) {
        List<Checkpoints.Listed> all = checkpoints.listAll(key);
        List<Long> candidates = new ArrayList<>();
        for (int index = 0; index < all.size(); index++) {
            Moment from = all.get(index).moment();
            Moment to = index + 1 < all.size() && all.get(index + 1).moment().timeline() == from.timeline()
                    ? all.get(index + 1).moment()
                    : new Moment(from.timeline(), Long.MAX_VALUE, Long.MAX_VALUE);
            Optional<StoredEvent> before = events.lastThrough(key, from.timeline(), from.steps());
            boolean isFirst = index == 0;
            before.filter(event -> isFirst ? isAt(from, event.moment()) : from.equals(event.moment()))
                    .ifPresent(event -> candidates.add(event.id()));
            if (Replay.isOurs(all.get(index).engineVersion())) {
                candidates.addAll(endsOfStretch(from, to, eventId));
            }
        }
        return candidates.stream()
                .filter(id -> id != eventId)
                .min(Comparator.comparingLong(id -> Math.abs(id - eventId)))
                .map(OptionalLong::of)
                .orElse(OptionalLong.empty());
    }

    private List<Long> endsOfStretch(Moment from, Moment to, long failedId) {
        Optional<StoredEvent> first = events.firstAfter(key, from.timeline(), from.steps());
        Optional<StoredEvent> last = events.lastThrough(key, from.timeline(), to.steps());
        if (first.isEmpty() || last.isEmpty() || first.get().id() > last.get().id()) {
            return List.of();
        }
        boolean holdsTheFailure =
                first.get().id() <= failedId && failedId <= last.get().id();
        return holdsTheFailure
                ? List.of()
                : List.of(first.get().id(), last.get().id());
    }
}
