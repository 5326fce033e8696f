package dev.kubesim.engine.scenario;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a student has earned and spent. Its host keeps it outside the simulation, so no restore rolls it back.
 *
 * @param achieved objectives' ids, in the order in which they were won
 * @param hintsTaken how many, by objective
 */
public record Ledger(List<String> achieved, Map<String, Integer> hintsTaken) {
    public static final Ledger EMPTY = new Ledger(List.of(), ImmutableMap.of());

    public Ledger {
        achieved = List.copyOf(achieved);
        hintsTaken = ImmutableSortedMap.copyOf(hintsTaken);
    }

    /** What was earned and spent when this progress was shown. */
    public static Ledger of(Progress progress) {
        Map<String, Integer> taken = new TreeMap<>();
        progress.objectives().stream()
                .filter(entry -> !entry.hints().isEmpty())
                .forEach(entry -> taken.put(entry.id(), entry.hints().size()));
        return new Ledger(
                progress.objectives().stream()
                        .filter(entry -> entry.status() == Progress.Status.DONE)
                        .map(Progress.Entry::id)
                        .toList(),
                taken);
    }

    public Ledger withAchieved(Scenario.Objective objective) {
        return new Ledger(
                ImmutableList.<String>builder()
                        .addAll(achieved)
                        .add(objective.id())
                        .build(),
                hintsTaken);
    }

    public Ledger withHintTaken(Scenario.Objective objective) {
        Map<String, Integer> taken = new TreeMap<>(hintsTaken);
        taken.merge(objective.id(), 1, Integer::sum);
        return new Ledger(achieved, taken);
    }

    public Progress.Status statusOf(Scenario.Objective objective) {
        if (achieved.contains(objective.id())) {
            return Progress.Status.DONE;
        }
        return achieved.containsAll(objective.requires()) ? Progress.Status.OPEN : Progress.Status.LOCKED;
    }

    public List<Scenario.Hint> hintsTakenFor(Scenario.Objective objective) {
        return objective.hints().stream()
                .limit(hintsTaken.getOrDefault(objective.id(), 0))
                .toList();
    }

    /** The points won less the cost of every hint taken, and never below 0. */
    public int score(Scenario scenario) {
        int score = 0;
        for (Scenario.Objective objective : scenario.objectives()) {
            score += achieved.contains(objective.id()) ? objective.points() : 0;
            score -= hintsTakenFor(objective).stream()
                    .mapToInt(Scenario.Hint::cost)
                    .sum();
        }
        return Math.max(0, score);
    }
}
