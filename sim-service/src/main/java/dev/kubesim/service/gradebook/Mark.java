package dev.kubesim.service.gradebook;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.service.contract.MarkRequest;
import dev.kubesim.service.http.Times;
import dev.kubesim.service.problem.Problem;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a person has said of one student's work on one assignment.
 *
 * @param score replaces the whole score
 * @param objectives points by id, which replace those that were earned
 * @param millis real time
 */
@Stored("mark")
record Mark(
        @Nullable Double score,
        Map<String, Double> objectives,
        boolean isExcused,
        String comment,
        String by,
        long millis) {
    Mark {
        objectives = ImmutableSortedMap.copyOf(objectives);
    }

    /** A score may be above the maximum, as a bonus. An objective's points may not. */
    static Mark of(MarkRequest request, Progress outline, String by, long millis) {
        Map<String, Double> objectives = requireNonNullElse(request.getObjectives(), Map.of());
        objectives.forEach((id, points) -> {
            int most = outline.entry(id)
                    .orElseThrow(() -> Problem.badRequest("objectives." + id + ": the assignment's objectives are "
                            + String.join(", ", Lists.transform(outline.objectives(), Progress.Entry::id))))
                    .points();
            if (points == null || !(points >= 0 && points <= most)) {
                throw Problem.badRequest("objectives." + id + ": must be from 0 to " + most);
            }
        });
        if (request.getScore() != null && !objectives.isEmpty()) {
            throw Problem.badRequest(
                    "score, objectives: a mark has one of them, since a score replaces all the points");
        }
        return new Mark(
                request.getScore(),
                objectives,
                Boolean.TRUE.equals(request.getExcused()),
                Strings.nullToEmpty(request.getComment()),
                by,
                millis);
    }

    /** What it says, without who said it. It is empty for one that only removes the one before. */
    JsonObject content() {
        return JsonObject.of("score", score, "excused", isExcused ? true : null)
                .withUnlessEmpty("objectives", JsonObject.copyOf(objectives))
                .withUnlessEmpty("comment", comment);
    }

    JsonObject toJson() {
        return content().with("by", by).with("at", Times.text(millis));
    }
}
