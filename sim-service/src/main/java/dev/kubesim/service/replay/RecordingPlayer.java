package dev.kubesim.service.replay;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.cluster.MirrorInput;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.SimulationEvent;
import dev.kubesim.engine.referee.Regrader;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.memory.HeapGuard;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.JournalEntry;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.threads.Errands;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A throwaway simulation on its way through a {@link Recording}, from the lab's start. */
public final class RecordingPlayer {
    private static final Logger LOG = LoggerFactory.getLogger(RecordingPlayer.class);

    /** Of the lab and of the checks together. */
    private static final long MAX_STEPS = 20_000_000;

    /** The recording cannot be played as it happened. The message says why. */
    public static final class Impossible extends RuntimeException {
        Impossible(String cause) {
            super(cause);
        }
    }

    /** A moment of a recording. */
    public record Position(int stretch, long steps, long nowMillis) implements Comparable<Position> {
        @Override
        public int compareTo(Position other) {
            return Comparator.comparingInt(Position::stretch)
                    .thenComparingLong(Position::steps)
                    .thenComparingLong(Position::nowMillis)
                    .compare(this, other);
        }
    }

    /** Sees what happens, and must only read. */
    public interface Watcher {
        Watcher NOBODY = new Watcher() {};

        /** Before a person's input, before the clock moves, and at the end: all that came earlier has been judged. */
        default void paused(Simulation simulation) {}

        /** Before each input, with its entry's {@link JournalEntry#workedMillis}. */
        default void comes(Input<?> input, @Nullable Long workedMillis) {}

        /** @param result what applying it answered */
        default void applied(Input<?> input, Object result, Position position) {}

        default void saw(Recording.Deed deed, Position position) {}

        default void saw(CommandUpdate update) {}
    }

    private final Recording recording;
    private final HeapGuard heap;
    private final Watcher watcher;
    private final @Nullable Regrader regrader;
    private Simulation simulation;
    private int stretch;
    private int nextInput;
    private long stepsTaken;

    public RecordingPlayer(Recording recording, HeapGuard heap, Watcher watcher, @Nullable Regrader regrader) {
        if (!recording.obstacle().isEmpty()) {
            throw new Impossible(recording.obstacle());
        }
        this.recording = recording;
        this.heap = heap;
        this.watcher = watcher;
        this.regrader = regrader;
        simulation = load(recording.stretches().get(0));
        if (!simulation.backstage().stage().isUntouched()) {
            throw new Impossible(Recordings.CLEARED);
        }
    }

    public Position position() {
        return new Position(stretch, simulation.steps(), simulation.nowMillis());
    }

    /** The lab at the present position, once the cluster has done what it does at once. */
    public Simulation settledCopy() {
        Simulation copy = simulation.fork();
        copy.advance(Duration.ZERO);
        return copy;
    }

    /**
     * Another engine's recording is trusted only if it leads to the very state that was stored.
     *
     * @param lastState asked for only then
     */
    public void goToEnd(Supplier<Optional<Bytes>> lastState, Errands.Cancellation cancellation) {
        Moment end = recording.stretches().get(recording.stretches().size() - 1).end();
        if (!recording.isOurs() && recording.stretches().size() > 1) {
            throw anotherPath();
        }
        goTo(new Position(recording.stretches().size() - 1, end.steps(), end.nowMillis()), cancellation);
        watcher.paused(simulation);
        if (!recording.isOurs()
                && lastState
                        .get()
                        .map(heap::restore)
                        .filter(simulation::hasSameStateAs)
                        .isEmpty()) {
            throw anotherPath();
        }
    }

    /** @param target at or after the present position */
    public void goTo(Position target, Errands.Cancellation cancellation) {
        try {
            while (stretch < target.stretch()) {
                Moment end = recording.stretches().get(stretch).end();
                play(end.steps(), end.nowMillis(), cancellation);
                watcher.paused(simulation);
                Recording.Stretch next = recording.stretches().get(++stretch);
                simulation = load(next);
                nextInput = 0;
                Optional.ofNullable(next.opening()).ifPresent(restore -> watcher.saw(restore, position()));
            }
            play(target.steps(), target.nowMillis(), cancellation);
        } catch (BadInputException | ApiException refusedThisTime) {
            throw anotherPath();
        } catch (Impossible | Problem | CancellationException passedOn) {
            throw passedOn;
        } catch (RuntimeException | StackOverflowError fault) {
            LOG.warn("The engine has failed in a replay", fault);
            throw new Impossible("the engine fails in it");
        }
    }

    private Simulation load(Recording.Stretch from) {
        Simulation loaded;
        try {
            loaded = heap.restore(from.state());
        } catch (BadInputException unreadable) {
            throw new Impossible("a state of it cannot be read: " + unreadable.getMessage());
        }
        if (regrader != null) {
            regrader.enter(loaded);
        }
        return loaded;
    }

    private void play(long steps, long millis, Errands.Cancellation cancellation) {
        List<JournalEntry> inputs = recording.stretches().get(stretch).inputs();
        for (; nextInput < inputs.size() && inputs.get(nextInput).before().steps() < steps; nextInput++) {
            JournalEntry entry = inputs.get(nextInput);
            reach(entry.before().steps(), entry.before().nowMillis(), cancellation);
            Input<?> input = Input.decode(entry.input());
            if (!input.actor().equals(Actor.SCENARIO) && !(input instanceof MirrorInput)) {
                watcher.paused(simulation);
            }
            watcher.comes(input, entry.workedMillis());
            if (regrader != null) {
                regrader.saw(input);
            }
            Object result = simulation.apply(input);
            watcher.applied(input, result, position());
            drain();
        }
        reach(steps, millis, cancellation);
    }

    private void reach(long steps, long millis, Errands.Cancellation cancellation) {
        for (long now = simulation.nowMillis(); step(steps, millis); now = simulation.nowMillis()) {
            cancellation.check();
            if (++stepsTaken > MAX_STEPS) {
                throw new Impossible("it takes more than " + MAX_STEPS + " steps");
            } else if (simulation.nowMillis() > now) {
                watcher.paused(simulation);
            }
            drain();
        }
        if (!simulation.replayTo(steps, millis)) {
            throw anotherPath();
        }
    }

    private boolean step(long steps, long millis) {
        if (regrader != null) {
            return regrader.stepToward(steps, millis);
        } else if (simulation.steps() >= steps || simulation.nextDueMillis() > millis) {
            return false;
        }
        simulation.runUntil(simulation.nextDueMillis(), 1);
        return true;
    }

    private void drain() {
        simulation.drainOutput().forEach(watcher::saw);
        for (SimulationEvent event : simulation.drainEvents()) {
            Recording.Deed.of(event).ifPresent(deed -> watcher.saw(deed, position()));
        }
    }

    private Impossible anotherPath() {
        return new Impossible(
                recording.isOurs()
                        ? Recordings.DAMAGED
                        : "it was recorded by another version of the engine, which this one cannot be shown to repeat");
    }
}
