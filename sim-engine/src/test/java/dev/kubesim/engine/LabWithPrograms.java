package dev.kubesim.engine;

import dev.kubesim.engine.cluster.Cluster;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.text.Bytes;
import java.util.function.Consumer;

/** A lab that has programs of the tests besides those in the table. */
public final class LabWithPrograms {
    private final Consumer<Cluster> rows;
    private Simulation simulation;

    public LabWithPrograms(Consumer<Cluster> rows) {
        this.rows = rows;
        this.simulation = Simulation.start(Settings.withSeed(1));
        restore();
    }

    public Simulation simulation() {
        return simulation;
    }

    public void restore() {
        simulation = new Simulation(Kernel.restore(simulation.snapshot()), rows);
    }

    /** Runs a script, and gives all that it printed. With {@code restoring}, each of the engine's steps runs on a restored lab. */
    public String run(String script, boolean restoring) {
        simulation.apply(new Input.StartCommand(Actor.ADMIN, "default", script, Bytes.EMPTY, false, 3_600_000));
        StringBuilder printed = new StringBuilder();
        while (!simulation.runningCommands().isEmpty()) {
            if (restoring) {
                restore();
            }
            simulation.runUntil(simulation.nextDueMillis(), 1);
            for (CommandUpdate update : simulation.drainOutput()) {
                printed.append(
                        update instanceof CommandUpdate.Output output
                                ? output.bytes().text()
                                : "");
            }
        }
        simulation.checkInvariants();
        return printed.toString();
    }
}
