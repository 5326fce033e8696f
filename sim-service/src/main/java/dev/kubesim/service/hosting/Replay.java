package dev.kubesim.service.hosting;

import dev.kubesim.engine.Input;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.Checkpoints;
import dev.kubesim.service.storage.EventStore;
import dev.kubesim.service.storage.Journal;
import dev.kubesim.service.storage.JournalEntry;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.SimulationKey;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Rebuilds the state at any stored moment: recovery, rewinding and forking at an event are all this. */
@Component
public final class Replay {
    static final String ENGINE_VERSION =
            Objects.toString(Simulation.class.getPackage().getImplementationVersion(), "development");

    private static final int ENTRIES_PER_READ = 100;

    private final Checkpoints checkpoints;
    private final Journal journal;
    private final EventStore events;
    private final Workers workers;

    /** @param exact false if this engine took another path than the one that wrote the journal */
    record Rebuilt(Simulation simulation, Moment checkpointed, boolean exact) {}

    Replay(Checkpoints checkpoints, Journal journal, EventStore events, Workers workers) {
        this.checkpoints = checkpoints;
        this.journal = journal;
        this.events = events;
        this.workers = workers;
    }

    /** The state just after the step that made an event. It reads only storage, so it wakes nothing. */
    public Mono<Bytes> stateAtEvent(SimulationKey key, long eventId) {
        return Mono.fromFuture(() -> CompletableFuture.supplyAsync(() -> rewind(key, eventId), workers.loading), true);
    }

    private Bytes rewind(SimulationKey key, long eventId) {
        Moment moment = events.find(key, eventId)
                .orElseThrow(() -> Problem.notFound("event", eventId))
                .moment();
        try {
            Checkpoint checkpoint = checkpointFor(key, moment);
            // Another version's history cannot be replayed exactly, so rewinding into it stops at a checkpoint.
            if (!checkpoint.engineVersion().equals(ENGINE_VERSION)
                    || checkpoint.moment().steps() > moment.steps()) {
                return checkpoint.state();
            }
            return Bytes.copyOf(rebuild(key, checkpoint, moment).simulation().snapshotBytes());
        } catch (EngineFailure failure) {
            throw Problem.conflict("the state at event " + eventId + " cannot be rebuilt: " + failure.getMessage());
        }
    }

    Rebuilt recover(SimulationKey key, Moment moment) {
        return rebuild(key, checkpointFor(key, moment), moment);
    }

    private Checkpoint checkpointFor(SimulationKey key, Moment moment) {
        return checkpoints.latestFor(key, moment).orElseThrow(() -> new EngineFailure("every checkpoint is damaged"));
    }

    private Rebuilt rebuild(SimulationKey key, Checkpoint checkpoint, Moment target) {
        Simulation simulation = load(checkpoint);
        boolean exact = checkpoint.engineVersion().equals(ENGINE_VERSION)
                || checkpoint.moment().equals(target);
        Moment from = checkpoint.moment();
        while (from.steps() < target.steps()) {
            List<JournalEntry> entries = journal.between(key, from, target, ENTRIES_PER_READ);
            for (JournalEntry entry : entries) {
                exact &= replay(simulation, entry.before(), entry.input());
                from = new Moment(
                        target.timeline(),
                        entry.before().steps() + 1,
                        entry.before().nowMillis());
            }
            if (entries.size() < ENTRIES_PER_READ) {
                break;
            }
        }
        exact &= replay(simulation, target, null);
        return new Rebuilt(simulation, checkpoint.moment(), exact);
    }

    private static Simulation load(Checkpoint checkpoint) {
        try {
            return Simulation.restore(checkpoint.state().toArray());
        } catch (RuntimeException unreadable) {
            throw new EngineFailure("its checkpoint cannot be read: " + unreadable.getMessage());
        }
    }

    /** Goes to a moment and applies the input that was given there. Whether both went as they first did. */
    private static boolean replay(Simulation simulation, Moment moment, @Nullable Bytes input) {
        try {
            boolean arrived = simulation.replayTo(moment.steps(), moment.nowMillis());
            if (input != null) {
                simulation.apply(Input.decode(input));
            }
            return arrived;
        } catch (BadInputException | ApiException refusedThisTime) {
            return false;
        } catch (RuntimeException | StackOverflowError fault) {
            throw new EngineFailure(simulation, fault);
        } finally {
            // These were stored and shown the first time.
            simulation.drainEvents();
            simulation.drainOutput();
        }
    }
}
