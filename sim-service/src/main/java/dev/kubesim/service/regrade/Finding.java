package dev.kubesim.service.regrade;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.service.classroom.Attempt;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a regrade makes of one attempt.
 *
 * @param reason why it was not replayed, or ""
 * @param objectives those whose points change
 * @param constraints those whose cost changes
 */
@Stored("regrade-finding")
record Finding(
        String subject,
        int attempt,
        boolean isUnderWay,
        Method method,
        String reason,
        Score before,
        Score after,
        List<Shift> objectives,
        List<Shift> constraints) {
    enum Method {
        REPLAY,
        STATE,
        /** Nothing is left to judge, so only what each thing is worth can change. */
        NONE
    }

    record Score(int score, int maxScore, int daysLate) {
        JsonObject toJson() {
            return JsonObject.of("score", score, "maxScore", maxScore, "daysLate", daysLate == 0 ? null : daysLate);
        }
    }

    record Shift(String id, int before, int after) {
        JsonObject toJson() {
            return JsonObject.of("id", id, "before", before, "after", after);
        }
    }

    static Finding of(
            Attempt attempt,
            Method method,
            String reason,
            Progress before,
            Progress after,
            @Nullable Long earnedMillis) {
        return new Finding(
                attempt.subject(),
                attempt.number(),
                attempt.end() == null,
                method,
                reason,
                new Score(before.score(), before.maxScore(), attempt.daysLate()),
                new Score(
                        after.score(),
                        after.maxScore(),
                        attempt.earnedAt(earnedMillis).daysLate()),
                shifts(earned(before), earned(after)),
                shifts(costs(before), costs(after)));
    }

    private static Map<String, Integer> earned(Progress progress) {
        return progress.objectives().stream()
                .collect(ImmutableMap.toImmutableMap(Progress.Entry::id, Progress.Entry::earned));
    }

    private static Map<String, Integer> costs(Progress progress) {
        return progress.constraints().stream()
                .filter(constraint -> constraint.state() == Progress.Constraint.State.BROKEN)
                .collect(ImmutableMap.toImmutableMap(Progress.Constraint::id, Progress.Constraint::cost));
    }

    private static List<Shift> shifts(Map<String, Integer> before, Map<String, Integer> after) {
        return Sets.union(after.keySet(), before.keySet()).stream()
                .map(id -> new Shift(id, before.getOrDefault(id, 0), after.getOrDefault(id, 0)))
                .filter(shift -> shift.before() != shift.after())
                .toList();
    }

    boolean changesMarks() {
        return before.score() != after.score()
                || before.daysLate() != after.daysLate()
                || !objectives.isEmpty()
                || !constraints.isEmpty();
    }

    JsonObject toJson() {
        return JsonObject.of(
                        "subject", subject,
                        "attempt", attempt,
                        "method", Ascii.toLowerCase(method.name()),
                        "before", before.toJson(),
                        "after", after.toJson(),
                        "objectives", Lists.transform(objectives, Shift::toJson),
                        "constraints", Lists.transform(constraints, Shift::toJson))
                .withUnlessEmpty("reason", reason)
                .withUnlessEmpty("underWay", isUnderWay);
    }
}
