package dev.kubesim.service.hosting;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.service.storage.Checkpoint;

/**
 * A request to one simulation: a record of plain data that knows how to serve itself. It runs on the simulation's
 * task, when no work is due at the present instant, and must not wait for anything.
 */
public interface Call<R> {
    /** May refuse with a {@link Problem} or a {@link BadInputException}. */
    Answer<R> serve(LiveSimulation lab);

    /** Whether it may be served amid an instant that goes on and on, as a loop in a terminal makes one. It must need no calm. */
    default boolean breaksIn() {
        return false;
    }

    /** Whether a simulation that is not loaded is woken for it. If not, there is no answer. */
    default boolean wakes() {
        return true;
    }

    /** A stream's call for news, which does not show that anyone is there. */
    interface Watching<R> extends Call<R> {}

    /** A call that only reads the engine. */
    interface Query<R> extends Call<R> {
        R answer(Simulation simulation);

        @Override
        default Answer<R> serve(LiveSimulation lab) {
            return Answer.of(answer(lab.simulation()));
        }
    }

    /** Gives the engine one input. */
    record Apply<R>(Input<R> input) implements Call<R> {
        @Override
        public Answer<R> serve(LiveSimulation lab) {
            return Answer.of(lab.apply(input));
        }

        @Override
        public boolean breaksIn() {
            return input instanceof Input.Interrupt;
        }
    }

    /** The present state, for a snapshot, a fork or an export. */
    record Capture() implements Call<Checkpoint> {
        @Override
        public Answer<Checkpoint> serve(LiveSimulation lab) {
            return Answer.of(lab.capture());
        }
    }
}
