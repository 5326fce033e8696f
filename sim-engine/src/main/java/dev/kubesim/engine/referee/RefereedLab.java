package dev.kubesim.engine.referee;

import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.scenario.Ledger;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.text.Bytes;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** A scenario played in this process, on a clock that moves whenever a command blocks: for verifying, and for tests. */
public final class RefereedLab<L extends JudgedLab> {
    private static final long COMMAND_TIMEOUT_MILLIS = 1_800_000;

    private final L simulation;
    private final Referee referee;

    public RefereedLab(L simulation, Scenario scenario, Ledger ledger) {
        this.simulation = simulation;
        this.referee = new Referee(simulation, scenario, ledger, new Referee.Host() {
            @Override
            public void apply(Input<?> input) {
                simulation.apply(input);
            }

            @Override
            public void record(Ledger changed, Progress progress) {
                // Nothing outlives this lab, and the referee holds the ledger.
            }
        });
        advance(Duration.ZERO);
    }

    /** @param starter makes an empty lab: {@code Simulation::start} */
    public static <L extends JudgedLab> RefereedLab<L> start(
            Scenario scenario, long seed, Function<Settings, L> starter) {
        Settings settings = scenario.settings(seed, Settings.withSeed(seed).startMillis());
        return new RefereedLab<>(Referee.setUp(scenario, starter.apply(settings)), scenario, Ledger.EMPTY);
    }

    public L simulation() {
        return simulation;
    }

    public Referee referee() {
        return referee;
    }

    /** Types a script into the student's terminal. */
    public CommandResult execute(String script) {
        long id = simulation.apply(new Input.StartCommand(
                Actor.student("student"), "default", script, Bytes.EMPTY, false, COMMAND_TIMEOUT_MILLIS));
        advanceUntil(() -> !simulation.runningCommands().contains(id), Duration.ofMillis(2 * COMMAND_TIMEOUT_MILLIS));
        return simulation.await(id);
    }

    public void advance(Duration duration) {
        referee.runUntil(simulation.nowMillis() + duration.toMillis(), Integer.MAX_VALUE);
    }

    /** Moves time on until the condition holds, and says whether it did within the limit. */
    public boolean advanceUntil(BooleanSupplier condition, Duration limit) {
        long deadline = simulation.nowMillis() + limit.toMillis();
        advance(Duration.ZERO);
        while (!condition.getAsBoolean() && simulation.nowMillis() < deadline) {
            referee.runUntil(Math.min(deadline, referee.nextDueMillis()), Integer.MAX_VALUE);
        }
        return condition.getAsBoolean();
    }
}
