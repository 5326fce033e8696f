package dev.kubesim.service.history;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.service.replay.Replay;
import dev.kubesim.service.storage.EventStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Watches a replay for the changes to one object, and who was behind each. */
final class ObjectTracker implements Replay.Observer {

    private final EventStore.Filter object;
    private final ChangeCursor from;
    private final int limit;
    private final List<JsonObject> changes = new ArrayList<>();

    private long seen;
    private ChangeCursor place = new ChangeCursor(-1, 0);
    private @Nullable ChangeCursor next;

    ObjectTracker(EventStore.Filter object, ChangeCursor from, int limit) {
        this.object = object;
        this.from = from;
        this.limit = limit;
    }

    /** Where the first change that did not fit the page is. */
    @Nullable
    ChangeCursor next() {
        return next;
    }

    @Override
    public boolean hasEnough() {
        return next != null;
    }

    List<JsonObject> changes() {
        return changes;
    }

    @Override
    public void loaded(Simulation simulation) {
        simulation.onChange(change -> {
            if (!hasEnough() && simulation.steps() >= from.step() && concerns(change)) {
                Differences.of(change.before(), change.after())
                        .ifPresent(difference -> note(difference, change, simulation));
            }
        });
    }

    private boolean concerns(Change change) {
        ObjectKey key = change.key();
        return key.name().equals(object.name())
                && object.kinds().contains(change.kind().name().toLowerCase(Locale.ROOT))
                && (key.namespace().isEmpty()
                        || key.namespace().equals(Objects.requireNonNullElse(object.namespace(), "default")));
    }

    private void note(JsonObject difference, Change change, Simulation simulation) {
        place = new ChangeCursor(simulation.steps(), place.step() == simulation.steps() ? place.skipped() + 1 : 0);
        if (seen++ < from.skipped()) {
            return;
        } else if (changes.size() == limit) {
            next = place;
            return;
        }
        JsonObject author = simulation
                .author()
                .map(found -> found.actor().toJson().withUnlessEmpty("command", found.command()))
                .orElse(JsonObject.EMPTY);
        changes.add(difference
                .withAll(author)
                .with("writer", change.writer())
                .with("time", Instant.ofEpochMilli(simulation.nowMillis()).toString()));
    }
}
