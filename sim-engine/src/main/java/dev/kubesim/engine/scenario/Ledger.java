package dev.kubesim.engine.scenario;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What a student has earned and spent. Its host keeps it outside the simulation, so no restore rolls it back.
 *
 * @param achieved objectives' ids, in the order in which they were won
 * @param hintsTaken how many, by objective
 * @param partsWon by objective that is not achieved: the best that have held together, by position among its parts
 * @param answers by objective
 * @param broken by constraint: when, in the lab's time
 * @param variables the values that were drawn for this attempt, which its student must not see
 */
public record Ledger(
        List<String> achieved,
        Map<String, Integer> hintsTaken,
        Map<String, List<Integer>> partsWon,
        Map<String, Answered> answers,
        Map<String, Long> broken,
        boolean isSubmitted,
        JsonObject variables) {
    public static final Ledger EMPTY = begin(JsonObject.EMPTY);

    /** @param isRight whether the last is */
    public record Answered(List<String> given, boolean isRight) {
        public static final Answered NOTHING = new Answered(List.of(), false);
    }

    public Ledger {
        achieved = List.copyOf(achieved);
        hintsTaken = ImmutableSortedMap.copyOf(hintsTaken);
        partsWon = ImmutableSortedMap.copyOf(partsWon);
        answers = ImmutableSortedMap.copyOf(answers);
        broken = ImmutableSortedMap.copyOf(broken);
    }

    public static Ledger begin(JsonObject variables) {
        return new Ledger(
                List.of(),
                ImmutableMap.of(),
                ImmutableMap.of(),
                ImmutableMap.of(),
                ImmutableMap.of(),
                false,
                variables);
    }

    /** What was earned and spent when this progress was shown, for a new attempt that goes on from there. */
    public static Ledger of(Progress progress, JsonObject variables) {
        List<String> achieved = new ArrayList<>();
        Map<String, Integer> taken = new TreeMap<>();
        Map<String, List<Integer>> parts = new TreeMap<>();
        Map<String, Answered> answers = new TreeMap<>();
        for (Progress.Entry entry : progress.objectives()) {
            Progress.Question question = entry.question();
            if (entry.status() == Progress.Status.DONE) {
                achieved.add(entry.id());
            } else if (entry.earned() > 0) {
                parts.put(
                        entry.id(),
                        IntStream.range(0, entry.parts().size())
                                .filter(index -> entry.parts().get(index).isWon())
                                .boxed()
                                .toList());
            }
            if (!entry.hints().isEmpty()) {
                taken.put(entry.id(), entry.hints().size());
            }
            if (question != null && !question.given().isEmpty()) {
                answers.put(entry.id(), new Answered(question.given(), Boolean.TRUE.equals(question.isRight())));
            }
        }
        Map<String, Long> broken = new TreeMap<>();
        progress.constraints().stream()
                .filter(constraint -> constraint.state() == Progress.Constraint.State.BROKEN)
                .forEach(constraint -> broken.put(constraint.id(), constraint.sinceMillis()));
        return new Ledger(achieved, taken, parts, answers, broken, false, variables);
    }

    /** On the last answer to its question. */
    public Ledger withVerdict(Scenario.Objective objective, boolean isRight) {
        Answered judged = new Answered(answersTo(objective).given(), isRight);
        return new Ledger(
                achieved, hintsTaken, partsWon, with(answers, objective.id(), judged), broken, isSubmitted, variables);
    }

    public Ledger withAchieved(Scenario.Objective objective) {
        return new Ledger(
                plus(achieved, objective.id()),
                hintsTaken,
                without(partsWon, objective.id()),
                answers,
                broken,
                isSubmitted,
                variables);
    }

    /** With nothing won of the objective but these parts. */
    public Ledger withOnlyParts(Scenario.Objective objective, List<Integer> parts) {
        return new Ledger(
                achieved.stream().filter(id -> !id.equals(objective.id())).toList(),
                hintsTaken,
                parts.isEmpty()
                        ? without(partsWon, objective.id())
                        : with(partsWon, objective.id(), List.copyOf(parts)),
                answers,
                broken,
                isSubmitted,
                variables);
    }

    public Ledger withHintTaken(Scenario.Objective objective) {
        return withHintsTaken(with(hintsTaken, objective.id(), hintsTaken.getOrDefault(objective.id(), 0) + 1));
    }

    public Ledger withHintsTaken(Map<String, Integer> taken) {
        return new Ledger(achieved, taken, partsWon, answers, broken, isSubmitted, variables);
    }

    public Ledger withAnswer(Scenario.Objective objective, String answer, boolean isRight) {
        Answered answered = new Answered(plus(answersTo(objective).given(), answer), isRight);
        return new Ledger(
                achieved,
                hintsTaken,
                partsWon,
                with(answers, objective.id(), answered),
                broken,
                isSubmitted,
                variables);
    }

    public Ledger withBroken(Scenario.Constraint constraint, long atMillis) {
        return new Ledger(
                achieved,
                hintsTaken,
                partsWon,
                answers,
                with(broken, constraint.id(), atMillis),
                isSubmitted,
                variables);
    }

    public Ledger submitted() {
        return new Ledger(achieved, hintsTaken, partsWon, answers, broken, true, variables);
    }

    /** One that is judged at submission is there to be worked on from the start. */
    public Progress.Status statusOf(Scenario.Objective objective) {
        if (achieved.contains(objective.id())) {
            return Progress.Status.DONE;
        }
        return achieved.containsAll(objective.requires()) || (objective.isJudgedAtSubmission() && !isSubmitted)
                ? Progress.Status.OPEN
                : Progress.Status.LOCKED;
    }

    public List<Scenario.Hint> hintsTakenFor(Scenario.Objective objective) {
        return objective.hints().stream()
                .limit(hintsTaken.getOrDefault(objective.id(), 0))
                .toList();
    }

    public Answered answersTo(Scenario.Objective objective) {
        return answers.getOrDefault(objective.id(), Answered.NOTHING);
    }

    public List<Integer> partsWonOf(Scenario.Objective objective) {
        return achieved.contains(objective.id())
                ? IntStream.range(0, objective.parts().size()).boxed().toList()
                : partsWon.getOrDefault(objective.id(), List.of());
    }

    /** Before the cost of its hints. */
    public int earned(Scenario.Objective objective) {
        return achieved.contains(objective.id()) ? objective.points() : objective.pointsOf(partsWonOf(objective));
    }

    /** The points won less the cost of every hint taken and every constraint broken, and never below 0. */
    public int score(Scenario scenario) {
        int score = 0;
        for (Scenario.Objective objective : scenario.objectives()) {
            score += earned(objective);
            score -= hintsTakenFor(objective).stream()
                    .mapToInt(Scenario.Hint::cost)
                    .sum();
        }
        for (Scenario.Constraint constraint : scenario.constraints()) {
            score -= broken.containsKey(constraint.id()) ? constraint.cost() : 0;
        }
        return Math.max(0, score);
    }

    private static List<String> plus(List<String> list, String item) {
        return ImmutableList.<String>builder().addAll(list).add(item).build();
    }

    private static <V> Map<String, V> with(Map<String, V> map, String key, V value) {
        Map<String, V> changed = new TreeMap<>(map);
        changed.put(key, value);
        return changed;
    }

    private static <V> Map<String, V> without(Map<String, V> map, String key) {
        return Maps.filterKeys(map, other -> !other.equals(key));
    }
}
