package dev.kubesim.service.history;

import dev.kubesim.engine.Input;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Texts;
import dev.kubesim.service.hosting.Replay;
import dev.kubesim.service.storage.EventStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Watches a replay for the changes to one object, and works out who was behind each. */
final class ObjectTracker implements Replay.Observer {
    private static final int MAX_COMMAND_LENGTH = 1000;

    private final EventStore.Filter object;
    private final ChangeCursor from;
    private final int limit;
    private final List<JsonObject> changes = new ArrayList<>();
    private final SortedMap<Long, JsonObject> commands = new TreeMap<>();
    private JsonObject applying = JsonObject.EMPTY;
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

    @Override
    public void apply(Input<?> input, Simulation simulation) {
        applying = authorOf(input);
        try {
            if (simulation.apply(input) instanceof Long commandId) {
                commands.keySet().retainAll(simulation.runningCommands());
                commands.put(commandId, applying);
            }
        } finally {
            applying = JsonObject.EMPTY;
        }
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
        JsonObject author = applying;
        if (author.isEmpty() && change.writer().equals(UserInfo.ADMIN.name())) {
            // Of commands that run at once, the latest is the likeliest.
            author = simulation.runningCommands().stream()
                    .filter(commands::containsKey)
                    .max(Long::compare)
                    .map(commands::get)
                    .orElse(author);
        }
        changes.add(difference
                .withAll(author)
                .with("writer", change.writer())
                .with("time", Instant.ofEpochMilli(simulation.nowMillis()).toString()));
    }

    private static JsonObject authorOf(Input<?> input) {
        if (input instanceof Input.StartCommand command) {
            return JsonObject.of(
                    "actor", command.actor(), "command", Texts.truncate(command.script(), MAX_COMMAND_LENGTH, "..."));
        } else if (input instanceof Input.KubernetesWrite write) {
            return JsonObject.of(
                    "actor",
                    write.actor(),
                    "command",
                    write.request().method() + " " + write.request().path());
        } else if (input instanceof Input.FinishEdit edit) {
            return JsonObject.of("actor", edit.actor());
        } else if (input instanceof Input.InjectFault fault) {
            return JsonObject.of("actor", fault.actor());
        }
        return JsonObject.EMPTY;
    }
}
