package dev.kubesim.service.terminal;

import dev.kubesim.service.simulation.Pull;
import dev.kubesim.service.simulation.Session;
import dev.kubesim.service.tty.TerminalCall;
import dev.kubesim.service.tty.View;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A socket's end of a terminal, which is wherever its lab is. Each call checks that the caller may still reach the lab. */
public record RemoteTerminal(Session session, long viewer) {
    /** One at a time, as they are taken. */
    public Flux<View> views() {
        Mono<View> next = session.reach(new TerminalCall.Look(viewer)).delayUntil(view -> session.confirm());
        return Pull.repeatedly(next, view -> view.exitCode() == null ? next : Mono.empty());
    }

    public Mono<Void> tell(TerminalCall<Boolean> call) {
        return session.confirm().then(session.reach(call)).then();
    }

    public Mono<Void> leave() {
        return session.reach(new TerminalCall.Leave(viewer)).onErrorComplete().then();
    }
}
