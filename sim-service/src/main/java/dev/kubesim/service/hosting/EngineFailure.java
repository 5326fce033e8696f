package dev.kubesim.service.hosting;

import dev.kubesim.engine.Simulation;

/** The engine threw while it was changing, so the state in memory cannot be trusted. */
final class EngineFailure extends RuntimeException {
    EngineFailure(String message) {
        super(message);
    }

    EngineFailure(Simulation simulation, Throwable cause) {
        super(
                "the engine failed at step " + simulation.steps() + " with seed "
                        + simulation.settings().seed() + ": " + cause,
                cause);
    }
}
