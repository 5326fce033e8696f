package dev.kubesim.service.http;

import dev.kubesim.service.problem.Problem;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Real times that may be unset, between the contract's terms and the database's. */
public final class Times {
    private static final Instant LATEST = Instant.parse("9000-01-01T00:00:00Z");

    private Times() {}

    public static @Nullable Instant instant(@Nullable Long millis) {
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }

    public static @Nullable String text(@Nullable Long millis) {
        return Objects.toString(instant(millis), null);
    }

    /** @param field for the refusal of a time that is out of range */
    public static @Nullable Long millis(String field, @Nullable Instant time) {
        if (time != null && (time.isBefore(Instant.EPOCH) || time.isAfter(LATEST))) {
            throw Problem.badRequest(field + ": must be between the years 1970 and 9000");
        }
        return time == null ? null : time.toEpochMilli();
    }
}
