package dev.kubesim.engine.verify;

import com.google.common.collect.Comparators;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.verify.mutation.Effect;
import dev.kubesim.engine.verify.mutation.LabObjects;
import dev.kubesim.engine.verify.mutation.Solution;
import java.time.Duration;

/**
 * Where answers to one objective are tried: the lab before its solution, and what the solution makes of it. Later
 * objectives stay locked, so that none is won on the way and none costs time.
 */
final class Bench {
    /** How much longer than the solution a wrong answer is given to win: past a back-off, or a dead node's eviction. */
    private static final Duration MARGIN = Duration.ofMinutes(6);

    /** Waiting is dear where a check runs again and again on copies of the lab. */
    private static final Duration MARGIN_WITH_COPIES = Duration.ofMinutes(2);

    /** How much longer than the solution a mutant's script may take. */
    private static final Duration SCRIPT_MARGIN = Duration.ofMinutes(5);

    /** A mutant may loop for ever, so it gets this many times the solution's work, and two seconds' worth. */
    private static final int WORK_FACTOR = 10;

    private static final long SPARE_WORK_NANOS = 2_000_000_000L;

    private final Scenario.Objective objective;
    private final Scenario withheld;
    private final Scenario open;
    private final Play before;
    private final Play after;
    private final Effect effect;
    private final Result solved;
    private final Duration typingTime;
    private final Duration winningTime;
    private final long maxWorkNanos;
    private final LabObjects objectsBefore;
    private final Solution solution;

    /** @param before a play in which this objective and those after it are locked */
    Bench(Draw draw, int index, Play before) {
        this.objective = draw.scenario().objectives().get(index);
        this.withheld = draw.openingOnly(index);
        this.open = draw.openingOnly(index + 1);
        this.before = before;
        this.after = before.fork(open);
        this.effect = after.type(objective.solution()).effect();
        this.typingTime = after.elapsed();
        this.solved = after.await(objective, Play.PATIENCE);
        this.winningTime = Comparators.max(typingTime, after.elapsed().minusSeconds(objective.holdSeconds()));
        this.maxWorkNanos = WORK_FACTOR * after.workDone() + SPARE_WORK_NANOS;
        this.objectsBefore = before.objects();
        this.solution = new Solution(draw.scenario(), objective, objectsBefore, after.objects(), effect);
    }

    Scenario.Objective objective() {
        return objective;
    }

    Solution solution() {
        return solution;
    }

    LabObjects objectsBefore() {
        return objectsBefore;
    }

    Effect effectOfSolution() {
        return effect;
    }

    Result solved() {
        return solved;
    }

    Play afterSolution() {
        return after;
    }

    /** The lab before the solution, with the objective open. */
    Play start() {
        return before.fork(open);
    }

    /** A branch for a mutant, which ends as soon as it cannot win. */
    Play forMutant(Play play) {
        return play.hoping(maxWorkNanos);
    }

    Duration scriptTimeout() {
        return typingTime.plus(SCRIPT_MARGIN);
    }

    Result awaitWrong(Play play) {
        boolean makesCopies = objective.checks().stream()
                .anyMatch(check -> check.test() instanceof Scenario.Script || check.test() instanceof Scenario.Survive);
        return play.await(objective, winningTime.plus(makesCopies ? MARGIN_WITH_COPIES : MARGIN));
    }

    /** The lab once the solution has taken effect, while the objective is not yet looked at. */
    Play solvedUnseen() {
        Play play = before.fork(withheld);
        play.type(objective.solution());
        play.advance(winningTime.minus(Comparators.min(winningTime, play.elapsed())));
        return play;
    }

    Play opened(Play unseen) {
        return unseen.fork(open);
    }
}
