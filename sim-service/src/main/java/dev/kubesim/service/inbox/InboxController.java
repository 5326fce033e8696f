package dev.kubesim.service.inbox;

import dev.kubesim.service.contract.InboxApi;
import dev.kubesim.service.contract.ReadRequest;
import dev.kubesim.service.contract.UnreadMessages;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.tenant.Caller;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Staff have no messages, even if a student has their subject. */
@RestController
class InboxController implements InboxApi {
    private final Inbox inbox;

    InboxController(Inbox inbox) {
        this.inbox = inbox;
    }

    @Override
    public Mono<UnreadMessages> listMessages(ServerWebExchange exchange) {
        Caller caller = Caller.of(exchange);
        return Blocking.call(() -> new UnreadMessages(caller.isStaff() ? List.of() : inbox.of(caller)));
    }

    @Override
    public Mono<Void> markMessagesRead(
            Mono<ReadRequest> body, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        Caller caller = Caller.of(exchange);
        return body.filter(request -> !caller.isStaff())
                .flatMap(request -> Blocking.run(() -> inbox.markRead(caller, request.getIds())));
    }
}
