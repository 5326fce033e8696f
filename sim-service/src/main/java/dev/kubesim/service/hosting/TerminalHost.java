package dev.kubesim.service.hosting;

import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.tty.TerminalLink;
import dev.kubesim.service.tty.TerminalRegistry;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;

/** Takes a terminal's errands to its lab's actor. They are on the same replica, so these calls never travel. */
record TerminalHost(LocalHosting hosting, SimulationActors actors) implements TerminalRegistry.Host {
    private record Visit(Consumer<TerminalLink> errand, boolean breaksIn) implements Call<Boolean> {
        @Override
        public Answer<Boolean> serve(LiveSimulation lab) {
            errand.accept(lab.terminals());
            return Answer.of(true);
        }
    }

    @Override
    public Mono<?> call(SimulationKey key, Consumer<TerminalLink> errand, boolean breaksIn) {
        return hosting.ask(key, new Visit(errand, breaksIn));
    }

    @Override
    public boolean has(SimulationKey key) {
        return actors.find(key.id()).isPresent();
    }
}
