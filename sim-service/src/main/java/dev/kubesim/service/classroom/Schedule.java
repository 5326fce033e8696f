package dev.kubesim.service.classroom;

import static java.util.Objects.requireNonNullElse;

import com.google.common.math.IntMath;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.http.Times;
import dev.kubesim.service.problem.Problem;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * An assignment's times and limits for one student.
 *
 * <p>An exam of 120 minutes is open from 9:00 to 11:00. With 25% of extra time it has 150 minutes and closes at 11:30, since
 * the minutes would be of no use otherwise. Who starts at 9:10 ends at 11:30.
 */
public record Schedule(
        @Nullable Long opensMillis,
        @Nullable Long dueMillis,
        @Nullable Long closesMillis,
        @Nullable Integer minutes,
        int attempts) {

    private static final long MINUTE_MILLIS = 60_000;

    public static Schedule of(Rules rules, Extension extension, int extraTimePercent) {
        Integer limit = rules.minutes();
        int extra = extension.extraMinutes()
                + (limit == null ? 0 : IntMath.divide(limit * extraTimePercent, 100, RoundingMode.UP));
        Long due = moved(rules.dueMillis(), extension.dueMillis(), extra);
        Long closes = moved(rules.closesMillis(), extension.closesMillis(), extra);
        if (due != null
                && closes != null
                && due > closes
                && extension.closesMillis() == null
                && extension.dueMillis() != null) {
            closes = due;
        }
        return new Schedule(
                moved(rules.opensMillis(), extension.opensMillis(), 0),
                due,
                closes,
                limit == null ? null : limit + extra,
                rules.attempts() + extension.extraAttempts());
    }

    private static @Nullable Long moved(@Nullable Long usual, @Nullable Long granted, int extraMinutes) {
        return granted != null || usual == null ? granted : Long.valueOf(usual + extraMinutes * MINUTE_MILLIS);
    }

    public boolean hasOpened(long nowMillis) {
        return opensMillis == null || nowMillis >= opensMillis;
    }

    public boolean hasClosed(long nowMillis) {
        return closesMillis != null && nowMillis >= closesMillis;
    }

    /** When an attempt ends unless it is handed in first. */
    @Nullable
    Long endOf(long startedMillis) {
        return minutes == null
                ? closesMillis
                : Long.valueOf(Math.min(
                        startedMillis + minutes * MINUTE_MILLIS, requireNonNullElse(closesMillis, Long.MAX_VALUE)));
    }

    void check() {
        if (opensMillis != null && closesMillis != null && closesMillis <= opensMillis) {
            throw Problem.badRequest("closesAt: must be after opensAt, which is " + Times.text(opensMillis));
        } else if (opensMillis != null && dueMillis != null && dueMillis <= opensMillis) {
            throw Problem.badRequest("dueAt: must be after opensAt, which is " + Times.text(opensMillis));
        } else if (dueMillis != null && closesMillis != null && dueMillis > closesMillis) {
            throw Problem.badRequest("dueAt: must not be after closesAt, which is " + Times.text(closesMillis));
        }
    }

    public JsonObject toJson() {
        return JsonObject.of("opensAt", Times.text(opensMillis), "dueAt", Times.text(dueMillis))
                .with("closesAt", Times.text(closesMillis))
                .with("minutes", minutes)
                .with("attempts", attempts);
    }
}
