package dev.kubesim.service.classroom;

import com.google.common.math.LongMath;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.http.Times;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.Sitting;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One member's lab for one assignment. It outlives the lab. Times are real.
 *
 * @param number from 1
 * @param workedMillis when the student last did anything in it
 * @param changedMillis when they did the last work that wrote to the cluster, or answered a question
 * @param earnedMillis when they did the last work that earned points, or handed it in
 */
public record Attempt(
        SimulationKey lab,
        UUID assignmentId,
        String subject,
        int number,
        long startedMillis,
        @Nullable Long dueMillis,
        @Nullable Long endsMillis,
        @Nullable Long workedMillis,
        @Nullable Long changedMillis,
        @Nullable Long earnedMillis,
        Sitting.@Nullable End end,
        boolean hasLab) {

    public boolean isTouched() {
        return workedMillis != null;
    }

    /** As it is once a regrade has found when its points were earned. Null changes nothing. */
    public Attempt earnedAt(@Nullable Long millis) {
        return millis == null
                ? this
                : new Attempt(
                        lab,
                        assignmentId,
                        subject,
                        number,
                        startedMillis,
                        dueMillis,
                        endsMillis,
                        workedMillis,
                        changedMillis,
                        millis,
                        end,
                        hasLab);
    }

    public @Nullable Long endedMillis() {
        return end == null ? null : end.millis();
    }

    /** One whose time had run out is under way from the moment that it is given more, before its lab has heard of it. */
    public boolean isUnderWay(long nowMillis) {
        return end == null
                ? endsMillis == null || nowMillis < endsMillis
                : canGoOn() && (endsMillis == null || (endsMillis > end.millis() && nowMillis < endsMillis));
    }

    boolean canGoOn() {
        return hasLab && end != null && end.isByDeadline();
    }

    /**
     * Work that nobody handed in is on time if it earned nothing after it was due, so looking at it again costs nothing. Work
     * that only a mark gives points was done no sooner than the attempt began.
     */
    public int daysLate() {
        Long doneMillis = earnedMillis == null && isTouched() ? Long.valueOf(startedMillis) : earnedMillis;
        return dueMillis == null || doneMillis == null || doneMillis <= dueMillis
                ? 0
                : (int) LongMath.divide(
                        doneMillis - dueMillis, Duration.ofDays(1).toMillis(), RoundingMode.UP);
    }

    /** Without its score, or its lateness, which would tell when it scored. */
    public JsonObject toJson() {
        return JsonObject.of("number", number, "simulation", lab.name(), "startedAt", Times.text(startedMillis))
                .with("endsAt", Times.text(endsMillis))
                .with("endedAt", Times.text(endedMillis()))
                .with("ending", end == null ? null : end.ending().getValue());
    }
}
