package dev.kubesim.service.replay;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.service.storage.JournalEntries;
import dev.kubesim.service.storage.JournalEntry;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.threads.Errands;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A throwaway simulation on its way along one timeline's journal, from a checkpoint. */
final class Playback {
    private static final int STEPS_BETWEEN_PAUSES = 8;

    private final SimulationKey key;
    private final Simulation simulation;
    private final JournalEntries journal;

    private final Errands.Cancellation cancellation;

    enum Arrival {
        /** Every input met the step and the time that it first did. */
        EXACT,
        /** This engine took another path than the one that wrote the journal. It is at the end all the same. */
        BY_ANOTHER_PATH,
        STOPPED_EARLY
    }

    Playback(
            SimulationKey key,
            Simulation simulation,
            JournalEntries journal,
            Replay.Observer observer,
            Errands.Cancellation cancellation) {
        this.key = key;
        this.simulation = simulation;
        this.journal = journal;

        this.cancellation = cancellation;
        observer.loaded(simulation);
    }

    Simulation simulation() {
        return simulation;
    }

    Arrival goTo(Moment target) {
        return goTo(target, () -> false);
    }

    /** @param hasEnough is asked every few steps */
    Arrival goTo(Moment target, BooleanSupplier hasEnough) {
        boolean exact = true;
        Iterator<JournalEntry> entries = journal.between(key, target.timeline(), simulation.steps(), target.steps());
        while (true) {
            JournalEntry entry = read(entries::hasNext) ? entries.next() : null;
            Moment next = entry == null ? target : entry.before();
            do {
                cancellation.check();
                if (hasEnough.getAsBoolean()) {
                    return Arrival.STOPPED_EARLY;
                }
            } while (next.steps() - simulation.steps() > STEPS_BETWEEN_PAUSES
                    && !guarded(() -> simulation.runUntil(next.nowMillis(), STEPS_BETWEEN_PAUSES)));
            exact &= guarded(() -> simulation.replayTo(next.steps(), next.nowMillis()));
            if (entry == null) {
                return exact ? Arrival.EXACT : Arrival.BY_ANOTHER_PATH;
            }
            Input<?> input = read(() -> Input.decode(entry.input()));
            exact &= guarded(() -> apply(input));
        }
    }

    /** To go on without an input would undo, in silence, a change that was answered. */
    private static <T> T read(Supplier<T> stored) {
        try {
            return stored.get();
        } catch (BadInputException | UncheckedIOException unreadable) {
            throw Unreadable.explain("an input in its journal", unreadable);
        }
    }

    /** False if it is refused this time. */
    private boolean apply(Input<?> input) {
        try {
            simulation.apply(input);
            return true;
        } catch (BadInputException | ApiException refusal) {
            return false;
        }
    }

    private boolean guarded(BooleanSupplier steps) {
        try {
            return steps.getAsBoolean();
        } catch (RuntimeException | StackOverflowError fault) {
            throw new EngineFailure(simulation, fault);
        } finally {
            // These were stored and shown the first time.
            simulation.drainEvents();
            simulation.drainOutput();
        }
    }
}
