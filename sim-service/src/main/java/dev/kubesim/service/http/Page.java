package dev.kubesim.service.http;

import com.google.common.primitives.Ints;
import dev.kubesim.service.problem.Problem;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Part of a list, and the cursor of the rest if there is more. */
public record Page<T>(List<T> items, @Nullable String next) {
    /** @param fetched up to {@code limit + 1} items: the one too many shows that there is more */
    public static <T> Page<T> of(List<T> fetched, int limit, Function<T, String> cursor) {
        return fetched.size() > limit
                ? new Page<>(fetched.subList(0, limit), cursor.apply(fetched.get(limit - 1)))
                : new Page<>(fetched, null);
    }

    /** A page of a list that only grows at its end, so that a count is its cursor. {@code rest} starts at that offset. */
    public static <T> Page<T> counted(List<T> rest, @Nullable String after, int limit) {
        return of(rest, limit, last -> Long.toString(offset(after) + limit));
    }

    public static long offset(@Nullable String after) {
        Integer offset = Ints.tryParse(after == null ? "0" : after);
        if (offset == null || offset < 0) {
            throw Problem.badRequest("after: must be the \"next\" of the page before");
        }
        return offset;
    }

    /** A page of a short list that is held whole, and keeps its own order. */
    public static <T> Page<T> within(List<T> all, @Nullable String after, int limit, Function<T, String> cursor) {
        int start = after == null ? 0 : all.stream().map(cursor).toList().indexOf(after) + 1;
        if (after != null && start == 0) {
            throw Problem.badRequest("after: \"" + after + "\" is not in the list, or no longer");
        }
        return of(all.subList(start, all.size()), limit, cursor);
    }
}
