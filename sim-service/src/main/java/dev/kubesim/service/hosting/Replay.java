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
import dev.kubesim.service.storage.Heads;
import dev.kubesim.service.storage.Journal;
import dev.kubesim.service.storage.JournalEntry;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.SimulationKey;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Rebuilds the state at any stored moment: recovery, rewinding and forking at an event are all this. */
@Component
public final class Replay {
    static final String ENGINE_VERSION =
            Objects.toString(Simulation.class.getPackage().getImplementationVersion(), "development");

    private static final int ENTRIES_PER_READ = 100;

    private static final long MAX_OBSERVED_STEPS = 2_000_000;
    private static final Observer NOBODY = new Observer() {};

    private final Heads heads;
    private final Checkpoints checkpoints;
    private final Journal journal;
    private final EventStore events;
    private final Workers workers;
    private final Room room;

    /** @param exact false if this engine took another path than the one that wrote the journal */
    record Rebuilt(Simulation simulation, Moment checkpointed, boolean exact) {}

    /** Sees a replay's throwaway simulation as it goes. */
    public interface Observer {
        default void loaded(Simulation simulation) {}

        /** Must apply the input. */
        default void apply(Input<?> input, Simulation simulation) {
            simulation.apply(input);
        }
    }

    Replay(Heads heads, Checkpoints checkpoints, Journal journal, EventStore events, Workers workers, Room room) {
        this.heads = heads;
        this.checkpoints = checkpoints;
        this.journal = journal;
        this.events = events;
        this.workers = workers;
        this.room = room;
    }

    /** The state just after the step that made an event. It reads only storage, so it wakes nothing. */
    public Mono<Bytes> stateAtEvent(SimulationKey key, long eventId) {
        return workers.load(() -> rewind(key, eventId));
    }

    /**
     * Replays a whole timeline before an observer, and gives the observer back.
     *
     * @param timeline null for the present one
     */
    public <O extends Observer> Mono<O> observe(SimulationKey key, @Nullable Integer timeline, O observer) {
        return workers.load(() -> {
            Moment head = heads.get(key).moment();
            Moment end = timeline == null || timeline == head.timeline()
                    ? head
                    : events.lastMoment(key, timeline)
                            .orElseThrow(() -> Problem.notFound("history of timeline", timeline));
            try {
                Checkpoint first = checkpointFor(key, new Moment(end.timeline(), 0, 0));
                if (end.steps() - first.moment().steps() > MAX_OBSERVED_STEPS) {
                    throw Problem.conflict("the timeline has more than " + MAX_OBSERVED_STEPS
                            + " steps, which is the limit for replaying it whole; use /diff");
                }
                if (!rebuild(key, first, end, observer).exact()) {
                    throw Problem.conflict(
                            "the timeline was written by another version, and cannot be replayed exactly");
                }
                return observer;
            } catch (EngineFailure failure) {
                throw Problem.conflict("the timeline cannot be replayed: " + failure.getMessage());
            }
        });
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
            return Bytes.copyOf(
                    rebuild(key, checkpoint, moment, NOBODY).simulation().snapshotBytes());
        } catch (EngineFailure failure) {
            throw Problem.conflict("the state at event " + eventId + " cannot be rebuilt: " + failure.getMessage());
        }
    }

    Rebuilt recover(SimulationKey key, Moment moment) {
        return rebuild(key, checkpointFor(key, moment), moment, NOBODY);
    }

    private Checkpoint checkpointFor(SimulationKey key, Moment moment) {
        return checkpoints.latestFor(key, moment).orElseThrow(() -> new EngineFailure("every checkpoint is damaged"));
    }

    private Rebuilt rebuild(SimulationKey key, Checkpoint checkpoint, Moment target, Observer observer) {
        Simulation simulation = load(checkpoint);
        observer.loaded(simulation);
        boolean exact = checkpoint.engineVersion().equals(ENGINE_VERSION)
                || checkpoint.moment().equals(target);
        Moment from = checkpoint.moment();
        while (from.steps() < target.steps()) {
            List<JournalEntry> entries = journal.between(key, from, target, ENTRIES_PER_READ);
            for (JournalEntry entry : entries) {
                exact &= replay(
                        simulation, entry.before(), () -> observer.apply(Input.decode(entry.input()), simulation));
                from = new Moment(
                        target.timeline(),
                        entry.before().steps() + 1,
                        entry.before().nowMillis());
            }
            if (entries.size() < ENTRIES_PER_READ) {
                break;
            }
        }
        exact &= replay(simulation, target, () -> {});
        return new Rebuilt(simulation, checkpoint.moment(), exact);
    }

    private Simulation load(Checkpoint checkpoint) {
        try {
            return room.restore(checkpoint.state());
        } catch (Problem noRoom) {
            throw noRoom;
        } catch (RuntimeException unreadable) {
            throw new EngineFailure("its checkpoint cannot be read: " + unreadable.getMessage());
        }
    }

    /** Goes to a moment and applies the input that was given there. Whether both went as they first did. */
    private static boolean replay(Simulation simulation, Moment moment, Runnable input) {
        try {
            boolean arrived = simulation.replayTo(moment.steps(), moment.nowMillis());
            input.run();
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
