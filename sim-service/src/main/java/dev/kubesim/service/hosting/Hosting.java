package dev.kubesim.service.hosting;

import dev.kubesim.service.storage.Head;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.tty.TerminalCall;
import reactor.core.publisher.Mono;

/**
 * The one way to a simulation, wherever it is loaded. Plain data goes in and out, and there are no subscriptions: a
 * stream is a series of calls that wait for news after a cursor. So sharding needs only to route by key.
 */
public interface Hosting {
    /** Starts and stores a simulation, and enters it in the catalogue. */
    Mono<Head> create(NewSimulation simulation);

    /** Wakes the simulation if need be. What the call changed is durable before the answer comes. */
    <R> Mono<R> ask(SimulationKey key, Call<R> call);

    /** Goes to one of the simulation's terminals, which are beside it. It neither wakes it nor waits for its turn. */
    <R> Mono<R> reach(SimulationKey key, TerminalCall<R> call);

    /** Where a live simulation has got to, and empty for any other. It neither wakes it nor keeps it awake. */
    Mono<Head> peek(SimulationKey key);

    /** Goes on from this state in a new timeline, even if the simulation has failed. */
    Mono<Head> restore(SimulationKey key, Restoration wanted);

    /** Stores and unloads the simulation. Its clock stands still until the next call. */
    Mono<Void> hibernate(SimulationKey key);

    /** Unloads a simulation that has been deleted from storage. */
    Mono<Void> forget(SimulationKey key);
}
