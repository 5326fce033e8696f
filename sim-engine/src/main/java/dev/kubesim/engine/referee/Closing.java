package dev.kubesim.engine.referee;

import dev.kubesim.engine.cluster.ScenarioInput;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;

/**
 * Judges what was handed in. A copy of the lab runs on with nobody at its terminal, so that a rollout that had just begun
 * can end, and a hold that is under way can be seen through.
 */
final class Closing {
    private static final long SETTLE_MILLIS = 30_000;

    private final Actor submitter;
    private final JudgedLab copy;
    private final Referee referee;
    private final List<ScenarioInput.Report> reports = new ArrayList<>();
    private final long settledMillis;
    private final long lastMillis;

    Closing(JudgedLab lab, Scenario scenario, Judge judge, Actor submitter) {
        this.submitter = submitter;
        copy = lab.fork();
        copy.backstage().endCommands();
        referee = new Referee(copy, scenario, judge.ledger(), input -> {
            copy.apply(input);
            if (input instanceof ScenarioInput.Report report) {
                reports.add(report);
            }
        });
        referee.resume(judge.progress());
        settledMillis = copy.nowMillis() + SETTLE_MILLIS;
        lastMillis = settledMillis
                + 1000L
                        * scenario.objectives().stream()
                                .mapToLong(Scenario.Objective::holdSeconds)
                                .sum();
        referee.judge().judgeSubmissionAt(settledMillis);
    }

    Actor submitter() {
        return submitter;
    }

    Referee referee() {
        return referee;
    }

    List<ScenarioInput.Report> reports() {
        return reports;
    }

    /** Takes one step, or else says that all is judged. */
    boolean step() {
        boolean isSettled = referee.nextDueMillis() > copy.nowMillis();
        if (isSettled
                && (referee.progress().isComplete()
                        || copy.nowMillis() >= lastMillis
                        || (copy.nowMillis() >= settledMillis && !isHolding()))) {
            return true;
        }
        referee.runUntil(Math.min(referee.nextDueMillis(), lastMillis), 1);
        copy.drainEvents();
        return false;
    }

    private boolean isHolding() {
        return referee.progress().objectives().stream()
                .anyMatch(entry -> entry.holdingSinceMillis() != null
                        || entry.parts().stream()
                                .map(Progress.Part::holdingSinceMillis)
                                .anyMatch(since ->
                                        since != null && since + entry.holdSeconds() * 1000L > copy.nowMillis()));
    }
}
