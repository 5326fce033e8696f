package dev.kubesim.engine.verify;

import dev.kubesim.engine.referee.Referee;
import dev.kubesim.engine.scenario.Ledger;
import dev.kubesim.engine.scenario.Scenario;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a play has got.
 *
 * @param earned of one objective's points
 * @param total the points of every objective, less what broken constraints cost. Unlike a score, it can be below 0.
 * @param failures why that objective is not achieved
 */
record Result(
        boolean isAchieved,
        int earned,
        int total,
        List<Scenario.Constraint> broken,
        List<Verification.FailedCheck> failures) {
    static final int MAX_TEXT_LENGTH = 500;

    static Result of(Scenario scenario, Scenario.Objective objective, Referee referee) {
        Ledger ledger = referee.ledger();
        boolean isAchieved = ledger.achieved().contains(objective.id());
        return new Result(
                isAchieved,
                ledger.earned(objective),
                scenario.objectives().stream().mapToInt(ledger::earned).sum() - costOf(scenario, ledger),
                brokenIn(scenario, ledger).toList(),
                isAchieved
                        ? List.of()
                        : referee.failures(objective.id()).stream()
                                .map(failure -> new Verification.FailedCheck(
                                        failure.check().path(),
                                        failure.check().name(),
                                        failure.missing(),
                                        failure.error(),
                                        failure.values()))
                                .toList());
    }

    static int costOf(Scenario scenario, Ledger ledger) {
        return brokenIn(scenario, ledger).mapToInt(Scenario.Constraint::cost).sum();
    }

    static Stream<Scenario.Constraint> brokenIn(Scenario scenario, Ledger ledger) {
        return scenario.constraints().stream()
                .filter(constraint -> ledger.broken().containsKey(constraint.id()));
    }

    int cost() {
        return broken.stream().mapToInt(Scenario.Constraint::cost).sum();
    }

    /** Whether a student would have no reason to prefer the other. */
    boolean isAsGoodAs(Result other) {
        return isAchieved && total >= other.total;
    }

    /** What the student is told, after a colon; "" if nothing. */
    String missing() {
        return failures.stream()
                .map(Verification.FailedCheck::missing)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .map(text -> ": " + text)
                .orElse("");
    }
}
