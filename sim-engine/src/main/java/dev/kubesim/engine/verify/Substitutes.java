package dev.kubesim.engine.verify;

import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.verify.mutation.Effect;
import dev.kubesim.engine.verify.mutation.Mutant;
import dev.kubesim.engine.verify.mutation.Mutations;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Plays mutants in the place of an objective's solution: doing nothing, edits of the solution, and cheats alone. */
final class Substitutes {
    private final Draw draw;
    private final Bench bench;
    private final Scenario.Objective objective;

    /** A mutant with one of these is the solution again, or an answer that has been judged. */
    private final List<Effect> known = new ArrayList<>();

    Substitutes(Draw draw, Bench bench) {
        this.draw = draw;
        this.bench = bench;
        this.objective = bench.objective();
        known.add(bench.effectOfSolution());
    }

    void play() {
        Result waiting = bench.awaitWrong(bench.forMutant(bench.start()));
        if (waiting.isAsGoodAs(bench.solved())) {
            // Every harmless mutant would win too, and tell nothing more. If the solution only waits, earlier work won
            // it.
            if (!bench.effectOfSolution().isNone()) {
                report(new Mutant("do-nothing", "", true), "wins once the objectives before it are won");
            }
            return;
        }
        for (Mutant cheat :
                draw.findings().withinLimits(objective, Mutations.cheatsIn(bench.objectsBefore(), bench.solution()))) {
            resultOf(cheat).ifPresent(result -> {
                if (result.isAsGoodAs(bench.solved())) {
                    report(cheat, "wins");
                } else if (result.earned() > waiting.earned()
                        && !result.isAchieved()
                        && result.cost() <= waiting.cost()) {
                    report(cheat, "earns " + result.earned() + " of " + objective.points() + " points");
                }
            });
        }
        for (Mutant edit : draw.findings().withinLimits(objective, Mutations.editsOf(bench.solution()))) {
            // Part of the solution deserves part of the points.
            resultOf(edit)
                    .filter(result -> result.isAsGoodAs(bench.solved()))
                    .ifPresent(result -> report(edit, "wins"));
        }
    }

    private Optional<Result> resultOf(Mutant mutant) {
        Play play = bench.forMutant(bench.start());
        Effect effect = play.type(mutant.script(), bench.scriptTimeout()).effect();
        if (effect.isNone() || known.contains(effect)) {
            return Optional.empty();
        }
        known.add(effect);
        return Optional.of(bench.awaitWrong(play));
    }

    private void report(Mutant mutant, String outcome) {
        draw.findings().addCheat(draw, objective, mutant, outcome);
    }
}
