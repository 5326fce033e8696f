package dev.kubesim.engine.verify;

import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.referee.JudgedLab;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Variables;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** Plays a scenario without a player, to show that right work wins it and that wrong work does not. */
public final class ScenarioVerifier {
    public static final List<Long> DEFAULT_SEEDS = List.of(1L, 2L, 3L);

    private ScenarioVerifier() {}

    /**
     * Plays on every seed, and on with the seeds again until each choice of each variable has been played. The grader is
     * tested on the first draw, and on each that sets another task.
     *
     * @param starter makes an empty lab: {@code Simulation::start}
     */
    public static Verification verify(Scenario scenario, List<Long> seeds, Function<Settings, JudgedLab> starter) {
        return verify(scenario, seeds, starter, () -> false);
    }

    /** @throws CancellationException once it is no longer wanted */
    public static Verification verify(
            Scenario scenario, List<Long> seeds, Function<Settings, JudgedLab> starter, BooleanSupplier isCancelled) {
        Findings findings = new Findings(scenario);
        Variables variables = scenario.variables();
        Set<String> tested = new TreeSet<>();
        for (int round = 0; round < Math.max(seeds.size(), variables.samples()); round++) {
            long seed = seeds.get(round % seeds.size());
            JsonObject values = round < variables.samples() ? variables.sample(round) : variables.draw(seed);
            Draw draw = new Draw(scenario.with(values), seed, findings, isCancelled);
            draw.setUp(starter).ifPresent(start -> play(draw, start, tested));
        }
        return findings.finish();
    }

    private static void play(Draw draw, JudgedLab start, Set<String> tested) {
        boolean isWon = new Playthrough(draw, Verification.Mode.PROMPT, start).run();
        new Playthrough(draw, Verification.Mode.SLOW, start).run();
        new Playthrough(draw, Verification.Mode.IDLE, start).run();
        if (isWon
                && tested.addAll(Stream.concat(Stream.of(""), draw.situations()).toList())) {
            GraderCheck.run(draw, start);
        }
    }
}
