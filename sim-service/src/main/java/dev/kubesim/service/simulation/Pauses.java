package dev.kubesim.service.simulation;

import dev.kubesim.service.contract.ClockMode;
import dev.kubesim.service.contract.MessageKind;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.inbox.Inbox;
import dev.kubesim.service.storage.Head;
import dev.kubesim.service.storage.Heads;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/** Changes a lab's clock, and tells its student when a visitor has thereby paused it or let it go. */
@Service
public class Pauses {
    private final Heads heads;
    private final Inbox inbox;

    Pauses(Heads heads, Inbox inbox) {
        this.heads = heads;
        this.inbox = inbox;
    }

    /** A part that is null stays as it is. */
    public Mono<Head> changeClock(Session lab, @Nullable ClockMode mode, @Nullable Double speed) {
        Mono<Head> change = Mono.defer(() -> lab.ask(new ClockCalls.Change(lab.actor(), mode, speed)));
        if (!lab.actor().isVisitor()) {
            return change;
        }
        return Blocking.call(() -> heads.get(lab.key()).oversight().clockIsHeld())
                .flatMap(wasHeld -> change.delayUntil(head -> head.oversight().clockIsHeld() == wasHeld
                        ? Mono.empty()
                        : Blocking.run(() -> tell(lab, !wasHeld))));
    }

    private void tell(Session lab, boolean isHeld) {
        inbox.report(
                lab.simulation(),
                lab.actor(),
                isHeld ? MessageKind.PAUSE : MessageKind.RESUME,
                isHeld
                        ? "Time stands still in your cluster, so a command that waits for it goes on waiting. A deadline still runs."
                        : "Time passes in your cluster again.");
    }
}
