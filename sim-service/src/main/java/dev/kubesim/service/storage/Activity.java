package dev.kubesim.service.storage;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Texts;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a student has been doing. Times are real, and null until the first command.
 *
 * @param errors by objective, how often each error was met while it was the current one
 */
public record Activity(
        @Nullable Long lastMillis,
        @Nullable Long objectiveSinceMillis,
        @Nullable Failure lastFailure,
        Map<String, Map<String, Integer>> errors) {
    public static final Activity NONE = new Activity(null, null, null, Map.of());

    private static final int MAX_ERRORS_PER_OBJECTIVE = 20;
    private static final int MAX_ERROR_LENGTH = 200;

    public record Failure(String command, String error, long millis) {}

    /** @param command the data of a {@code command} event */
    public Activity after(JsonObject command, Optional<String> objective) {
        long now = System.currentTimeMillis();
        long since = objectiveSinceMillis == null ? now : objectiveSinceMillis;
        if (command.integer("exitCode") == 0) {
            return new Activity(now, since, lastFailure, errors);
        }
        String error = command.string("error");
        Map<String, Map<String, Integer>> counted = new TreeMap<>(errors);
        objective.ifPresent(id -> error.lines().findFirst().ifPresent(line -> counted.put(id, counting(id, line))));
        return new Activity(now, since, new Failure(command.string("command"), error, now), counted);
    }

    Activity onNextObjective() {
        return new Activity(lastMillis, System.currentTimeMillis(), lastFailure, errors);
    }

    private Map<String, Integer> counting(String objective, String line) {
        Map<String, Integer> counts = new TreeMap<>(errors.getOrDefault(objective, Map.of()));
        String message = Texts.truncate(line, MAX_ERROR_LENGTH, "...");
        if (counts.size() < MAX_ERRORS_PER_OBJECTIVE || counts.containsKey(message)) {
            counts.merge(message, 1, Integer::sum);
        }
        return counts;
    }
}
