package dev.kubesim.service.hosting;

import dev.kubesim.service.replay.EngineFailure;
import java.util.concurrent.CompletionException;

/** How a turn of a {@link SimulationActor} ended. */
sealed interface TurnOutcome {
    TurnOutcome DONE = new Done();

    /** What is in memory is sound. */
    record Done() implements TurnOutcome {}

    /** An order was refused before it changed anything. Only its caller hears of it. */
    record Refused(Throwable cause) implements TurnOutcome {}

    /** The engine threw. It would again, so the simulation stays failed until it is restored. */
    record EngineFailed(EngineFailure cause) implements TurnOutcome {}

    /** What is in memory may be ahead of what is stored. It goes, and the next call starts from storage. */
    record Aborted(Throwable cause) implements TurnOutcome {}

    /** For a turn that threw, on whichever thread. */
    static TurnOutcome ofThrown(Throwable thrown) {
        Throwable cause =
                thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
        return cause instanceof EngineFailure failure ? new EngineFailed(failure) : new Aborted(cause);
    }
}
