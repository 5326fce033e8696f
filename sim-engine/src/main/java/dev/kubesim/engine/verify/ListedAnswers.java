package dev.kubesim.engine.verify;

import dev.kubesim.engine.scenario.Scenario;
import java.util.List;

/** Plays the answers that an objective lists, each in the place of its solution. */
final class ListedAnswers {
    private final Draw draw;
    private final Bench bench;
    private final Scenario.Objective objective;

    ListedAnswers(Draw draw, Bench bench) {
        this.draw = draw;
        this.bench = bench;
        this.objective = bench.objective();
    }

    void play() {
        objective.alsoRight().forEach(this::playRight);
        objective.wrong().forEach(this::playWrong);
    }

    private void playRight(Scenario.Attempt answer) {
        Play play = bench.start();
        Play.Typed typed = play.type(answer.script());
        Result result = play.await(objective, Play.PATIENCE);
        boolean wins = result.isAsGoodAs(bench.solved()) && newlyBroken(result).isEmpty();
        String outcome = wins ? "wins" : loss(result) + typed.trouble("its script");
        draw.findings().addNotices(play.notices());
        record(answer, true, wins, outcome, result);
    }

    private void playWrong(Scenario.Attempt answer) {
        Play play = bench.start().hoping(Long.MAX_VALUE);
        Play.Typed typed = play.type(answer.script(), bench.scriptTimeout().plus(Play.PATIENCE));
        Result result = bench.awaitWrong(play);
        boolean wins = result.isAsGoodAs(bench.solved());
        if (!wins && typed.effect().isNone() && !typed.trouble("it").isEmpty()) {
            draw.findings()
                    .warn(
                            objective,
                            "the wrong answer \"" + answer.name() + "\" changes nothing" + typed.trouble("it"));
        }
        record(answer, false, wins, wins ? "wins" : loss(result), result);
    }

    private void record(Scenario.Attempt answer, boolean isRight, boolean wins, String outcome, Result result) {
        draw.findings().add(new Verification.Answer(objective.id(), answer.name(), isRight, wins, outcome));
        if (wins != isRight) {
            draw.report(
                    Verification.Mode.PROMPT,
                    isRight ? Verification.Fault.RIGHT_ANSWER_LOST : Verification.Fault.WRONG_ANSWER_WON,
                    objective.id(),
                    "\"" + answer.name() + "\" " + outcome,
                    result.failures());
        }
    }

    private String loss(Result result) {
        List<String> broken = newlyBroken(result);
        if (!broken.isEmpty()) {
            return "breaks the constraint " + String.join(" and ", broken);
        }
        return result.isAchieved()
                ? "loses the points of another objective"
                : "earns " + result.earned() + " of " + objective.points() + " points" + result.missing();
    }

    private List<String> newlyBroken(Result result) {
        return result.broken().stream()
                .map(Scenario.Constraint::id)
                .filter(id -> bench.solved().broken().stream()
                        .noneMatch(other -> other.id().equals(id)))
                .toList();
    }
}
