package dev.kubesim.engine.referee;

import com.google.common.collect.Maps;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.scenario.Ledger;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Judges an attempt anew from its last state alone. What was done on the way cannot be seen, so an objective or a constraint
 * that the mending has left as it was keeps its mark. A changed objective is judged on that state, and a changed constraint
 * counts as kept.
 */
public final class StateRegrader {
    private final Scenario before;
    private final Scenario after;
    private final Ledger earlier;
    private final boolean isExam;

    public StateRegrader(Scenario before, Scenario mended, Ledger earlier, boolean isExam) {
        this.before = before.with(earlier.variables());
        this.after = Regrader.drawnAs(mended, earlier);
        this.earlier = earlier;
        this.isExam = isExam;
    }

    /** For an attempt that has left no state either. What it won stays won, at what that is worth now. */
    public Regrader.Outcome revalued() {
        Ledger ledger = new Ledger(
                earlier.achieved(),
                earlier.hintsTaken(),
                Maps.filterKeys(
                        earlier.partsWon(),
                        id -> after.objective(id).filter(this::isUnchanged).isPresent()),
                earlier.answers(),
                earlier.broken(),
                earlier.isSubmitted(),
                after.values());
        return new Regrader.Outcome(ledger, Progress.of(after, ledger), null);
    }

    /** For an attempt that goes on, as its own referee will find it. The state is a copy, and is used up. */
    public Regrader.Outcome underWay(JudgedLab state) {
        Ledger kept = kept(earlier, state);
        Referee referee = new Referee(state, after, kept, state::apply);
        referee.resume(Progress.of(after, kept));
        referee.runUntil(state.nowMillis(), Integer.MAX_VALUE);
        return new Regrader.Outcome(referee.ledger(), referee.progress(), null);
    }

    /** @param beforeSubmission the earlier one's, if it has one */
    public Regrader.Outcome ended(JudgedLab state, @Nullable Ledger beforeSubmission) {
        Ledger kept = kept(earlier, state);
        // One that was open to the end had its chance then, and what requires it must not pass it now.
        List<Scenario.Objective> judged = after.objectives().stream()
                .filter(objective -> !isUnchanged(objective)
                        || earlier.statusOf(before.objective(objective.id()).orElseThrow()) == Progress.Status.LOCKED)
                .toList();
        Referee referee = new Referee(state, after.withObjectives(judged), kept, state::apply);
        referee.resume(Progress.of(after, kept));
        referee.submit(Actor.SCENARIO);
        referee.runUntil(state.nowMillis(), Integer.MAX_VALUE);
        Ledger ledger = referee.ledger();
        Progress whole = Progress.of(after, ledger);
        List<Progress.Entry> entries = whole.objectives().stream()
                .map(entry -> referee.progress().entry(entry.id()).orElse(entry))
                .toList();
        return new Regrader.Outcome(
                ledger,
                Progress.of(after, ledger, entries, whole.constraints()),
                beforeSubmission == null ? null : kept(beforeSubmission, state));
    }

    private Ledger kept(Ledger old, JudgedLab state) {
        Ledger kept = Ledger.begin(after.values()).withHintsTaken(old.hintsTaken());
        for (Scenario.Objective objective : after.objectives()) {
            if (isUnchanged(objective)) {
                kept = old.achieved().contains(objective.id())
                        ? kept.withAchieved(objective)
                        : kept.withOnlyParts(objective, old.partsWonOf(objective));
            }
            kept = withAnswers(kept, objective, old.answersTo(objective), state);
        }
        for (Scenario.Constraint constraint : after.constraints()) {
            Long brokenAt = old.broken().get(constraint.id());
            if (brokenAt != null
                    && before.constraints().stream()
                            .map(StateRegrader::essence)
                            .anyMatch(essence(constraint)::equals)) {
                kept = kept.withBroken(constraint, brokenAt);
            }
        }
        return kept;
    }

    private Ledger withAnswers(Ledger ledger, Scenario.Objective objective, Ledger.Answered answered, JudgedLab state) {
        Optional<Scenario.Question> question = objective.question();
        if (question.isEmpty()) {
            return ledger;
        }
        boolean isSame = before.objective(objective.id())
                .flatMap(Scenario.Objective::question)
                .map(StateRegrader::essence)
                .equals(question.map(StateRegrader::essence));
        boolean lastCounts = isExam || objective.isJudgedAtSubmission();
        Ledger changed = ledger;
        boolean isRight = false;
        for (String answer : answered.given()) {
            isRight = isSame
                    ? answered.isRight()
                    : (isRight && !lastCounts) || Desk.isRight(question.get(), answer, state);
            changed = changed.withAnswer(objective, answer, isRight);
        }
        return changed;
    }

    private boolean isUnchanged(Scenario.Objective objective) {
        return before.objective(objective.id()).map(StateRegrader::essence).equals(Optional.of(essence(objective)));
    }

    /** What decides whether it is won, without its words, its place in the file or what it is worth. */
    private static Object essence(Scenario.Objective objective) {
        return List.of(
                objective.requires(),
                objective.holdSeconds(),
                objective.isJudgedAtSubmission(),
                essence(objective.checks()));
    }

    private static Object essence(List<Scenario.Check> checks) {
        return checks.stream()
                .map(check -> List.of(check.points() > 0, essence(check.test())))
                .toList();
    }

    private static Object essence(Scenario.Test test) {
        if (test instanceof Scenario.Survive survive) {
            return Arrays.asList(
                    survive.seconds(),
                    survive.forEach(),
                    survive.fault(),
                    survive.script(),
                    survive.traffic(),
                    essence(survive.always()),
                    survive.until(),
                    essence(survive.then()));
        }
        return test instanceof Scenario.Question question
                ? Arrays.asList(question.answers(), question.expression())
                : test;
    }

    private static Object essence(Scenario.Constraint constraint) {
        return List.of(
                constraint.id(),
                constraint.expression(),
                constraint.afterObjective(),
                constraint.untilObjective(),
                constraint.graceSeconds());
    }
}
