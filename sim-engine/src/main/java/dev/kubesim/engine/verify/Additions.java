package dev.kubesim.engine.verify;

import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.verify.mutation.Mutant;
import dev.kubesim.engine.verify.mutation.Mutations;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Plays cheats on top of solutions. An objective stays done, so a cheat that comes after it is won proves nothing: each
 * is made, and takes effect, before the objective is looked at. Nor must every objective check everything again, so a
 * cheat is reported only if none of those at which it was tried notices it.
 */
final class Additions {
    /** Time for the Pods that a cheat replaces to go. */
    private static final Duration SETTLING = Duration.ofMinutes(1);

    private record Win(Scenario.Objective objective, Mutant mutant) {}

    private final Draw draw;
    private final Map<String, Win> unnoticed = new LinkedHashMap<>();
    private final Set<String> noticed = new TreeSet<>();

    Additions(Draw draw) {
        this.draw = draw;
    }

    void play(Bench bench) {
        Play solved = bench.solvedUnseen();
        List<Mutant> cheats = Mutations.cheatsIn(solved.objects(), bench.solution()).stream()
                .filter(cheat -> !noticed.contains(cheat.name()))
                .filter(cheat -> cheat.isPertinent() || unnoticed.containsKey(cheat.name()))
                .toList();
        // An objective that must be seen being won, such as a question, would seem to notice everything.
        if (cheats.isEmpty() || !bench.awaitWrong(bench.opened(solved)).isAsGoodAs(bench.solved())) {
            return;
        }
        for (Mutant cheat : draw.findings().withinLimits(bench.objective(), cheats)) {
            Play play = bench.forMutant(solved.fork());
            Play.Typed typed = play.type(cheat.script(), bench.scriptTimeout());
            if (typed.effect().isNone()) {
                continue;
            }
            play.advance(SETTLING);
            if (!play.isLost()
                    && bench.awaitWrong(bench.forMutant(bench.opened(play))).isAsGoodAs(bench.solved())) {
                String script = bench.objective().solution().stripTrailing() + "\n" + cheat.script();
                unnoticed.putIfAbsent(
                        cheat.name(), new Win(bench.objective(), new Mutant("also " + cheat.name(), script, true)));
            } else {
                noticed.add(cheat.name());
                unnoticed.remove(cheat.name());
            }
        }
    }

    void report() {
        unnoticed.forEach((name, win) -> {
            // One that wins alone has been reported as that.
            if (!draw.findings().hasCheat(win.objective(), draw.withVariables(name))) {
                draw.findings().addCheat(draw, win.objective(), win.mutant(), "goes unnoticed on top of the solution");
            }
        });
    }
}
