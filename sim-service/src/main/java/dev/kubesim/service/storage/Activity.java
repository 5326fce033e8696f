package dev.kubesim.service.storage;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Texts;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a student has been doing. Only their own inputs count, and times are real.
 *
 * @param lastMillis null until their first
 * @param objectiveSinceMillis moved on by each absence, so that from it to their last input is time at work on the
 *     current objective. It is null until their first input, and again from a pause or a reset until their next.
 * @param errors by objective, how often each error was met while it was the current one
 */
public record Activity(
        @Nullable Long lastMillis,
        @Nullable Long objectiveSinceMillis,
        @Nullable Failure lastFailure,
        Map<String, Map<String, Integer>> errors) {
    public static final Activity NONE = new Activity(null, null, null, Map.of());

    /** A longer gap between two inputs is an absence. */
    private static final long IDLE_MILLIS = Duration.ofMinutes(5).toMillis();

    private static final long STUCK_MILLIS = Duration.ofMinutes(5).toMillis();

    /** A stream of inputs, as through a tunnel, need not store the standing with each. */
    private static final long PRECISION_MILLIS = 1000;

    private static final int MAX_ERRORS_PER_OBJECTIVE = 20;
    private static final int MAX_ERROR_LENGTH = 200;

    public record Failure(String command, String error, long millis) {}

    /** @param isPaused whether staff hold the lab's clock, so that trying gets nobody anywhere */
    public Activity afterInput(long nowMillis, boolean isPaused) {
        if (isPaused || lastMillis == null || objectiveSinceMillis == null) {
            return new Activity(nowMillis, isPaused ? null : nowMillis, lastFailure, errors);
        }
        long gap = nowMillis - lastMillis;
        return gap < PRECISION_MILLIS
                ? this
                : new Activity(
                        nowMillis,
                        isIdle(nowMillis) ? nowMillis - workedMillis() : objectiveSinceMillis,
                        lastFailure,
                        errors);
    }

    /** @param command the data of a {@code command} event */
    public Activity afterCommand(JsonObject command, Optional<String> objective, long nowMillis) {
        if (command.integer("exitCode") == 0) {
            return this;
        }
        String error = command.string("error");
        Map<String, Map<String, Integer>> counted = new TreeMap<>(errors);
        objective.ifPresent(id -> error.lines().findFirst().ifPresent(line -> counted.put(id, counting(id, line))));
        return new Activity(
                lastMillis, objectiveSinceMillis, new Failure(command.string("command"), error, nowMillis), counted);
    }

    public Activity afterPause() {
        return new Activity(lastMillis, null, lastFailure, errors);
    }

    public Activity afterReset() {
        return new Activity(lastMillis, null, null, errors);
    }

    Activity onNextObjective() {
        return new Activity(lastMillis, objectiveSinceMillis == null ? null : lastMillis, lastFailure, errors);
    }

    public boolean isIdle(long nowMillis) {
        return lastMillis == null || nowMillis - lastMillis > IDLE_MILLIS;
    }

    /** Someone who typed for a minute and left is not, however long ago that was. */
    public boolean isStuck(long nowMillis) {
        return !isIdle(nowMillis) && workedMillis() >= STUCK_MILLIS;
    }

    /** Null until the student has begun. */
    public @Nullable Long secondsOnObjective(long nowMillis) {
        if (lastMillis == null) {
            return null;
        }
        boolean isCounting = objectiveSinceMillis != null && !isIdle(nowMillis);
        return (workedMillis() + (isCounting ? Math.max(0, nowMillis - lastMillis) : 0)) / 1000;
    }

    private long workedMillis() {
        return lastMillis == null || objectiveSinceMillis == null ? 0 : Math.max(0, lastMillis - objectiveSinceMillis);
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
