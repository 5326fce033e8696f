package dev.kubesim.service.replay;

import dev.kubesim.engine.Simulation;

/** The engine threw while it was changing, so the state in memory cannot be trusted. */
public final class EngineFailure extends RuntimeException {
    EngineFailure(String message) {
        super(message);
    }

    public EngineFailure(Simulation simulation, Throwable cause) {
        super(
                "the engine failed at step " + simulation.steps() + " with seed "
                        + simulation.settings().seed() + ": " + cause,
                cause);
    }
}
