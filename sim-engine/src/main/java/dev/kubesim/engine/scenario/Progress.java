package dev.kubesim.engine.scenario;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Timestamps;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a student stands. It holds only what the student may see. */
public record Progress(String title, int score, int maxScore, List<Entry> objectives) {
    public enum Status {
        LOCKED,
        OPEN,
        DONE
    }

    /**
     * One objective.
     *
     * @param missing what the first failing check says; "" unless the objective is open and failing
     * @param holdingSinceMillis since when its checks have all held, while they must go on holding
     * @param hints those already taken
     * @param nextHintCost null when none is left
     */
    public record Entry(
            String id,
            String title,
            Status status,
            int points,
            String missing,
            int holdSeconds,
            @Nullable Long holdingSinceMillis,
            List<Scenario.Hint> hints,
            @Nullable Integer nextHintCost) {
        public static Entry of(
                Scenario.Objective objective, Ledger ledger, String missing, @Nullable Long holdingSinceMillis) {
            List<Scenario.Hint> taken = ledger.hintsTakenFor(objective);
            return new Entry(
                    objective.id(),
                    objective.title(),
                    ledger.statusOf(objective),
                    objective.points(),
                    missing,
                    objective.holdSeconds(),
                    holdingSinceMillis,
                    taken,
                    taken.size() < objective.hints().size()
                            ? objective.hints().get(taken.size()).cost()
                            : null);
        }

        JsonObject toJson() {
            return JsonObject.of(
                            "id",
                            id,
                            "title",
                            title,
                            "status",
                            Ascii.toLowerCase(status.name()),
                            "points",
                            points,
                            "holdSeconds",
                            holdSeconds,
                            "holdingSince",
                            holdingSinceMillis == null ? null : Timestamps.format(holdingSinceMillis),
                            "hints",
                            Lists.transform(hints, hint -> JsonObject.of("text", hint.text(), "cost", hint.cost())),
                            "nextHintCost",
                            nextHintCost)
                    .withUnlessEmpty("missing", missing);
        }
    }

    /** What the ledger alone says, for a lab that is not loaded. */
    public static Progress of(Scenario scenario, Ledger ledger) {
        return of(
                scenario,
                ledger,
                scenario.objectives().stream()
                        .map(objective -> Entry.of(objective, ledger, "", null))
                        .toList());
    }

    public static Progress of(Scenario scenario, Ledger ledger, List<Entry> entries) {
        return new Progress(scenario.title(), ledger.score(scenario), scenario.maxScore(), List.copyOf(entries));
    }

    public boolean isComplete() {
        return objectives.stream().allMatch(entry -> entry.status() == Status.DONE);
    }

    public Optional<Entry> entry(String id) {
        return objectives.stream().filter(entry -> entry.id().equals(id)).findFirst();
    }

    public JsonObject toJson() {
        return JsonObject.of(
                "title",
                title,
                "score",
                score,
                "maxScore",
                maxScore,
                "complete",
                isComplete(),
                "objectives",
                Lists.transform(objectives, Entry::toJson));
    }
}
