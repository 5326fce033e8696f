package dev.kubesim.service.audit;

import dev.kubesim.service.contract.AuditApi;
import dev.kubesim.service.contract.AuditPage;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.http.Page;
import dev.kubesim.service.tenant.Caller;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class AuditController implements AuditApi {
    private final AuditTrail trail;

    AuditController(AuditTrail trail) {
        this.trail = trail;
    }

    @Override
    public Mono<AuditPage> listAuditEntries(Integer limit, @Nullable String after, ServerWebExchange exchange) {
        String tenant =
                Caller.of(exchange).requireInstructor("read the audit trail").tenant();
        long afterId = Page.offset(after);
        return Blocking.call(() -> trail.list(tenant, afterId, limit + 1))
                .map(entries -> Page.of(entries, limit, entry -> entry.getId().toString()))
                .map(page -> new AuditPage(page.items(), page.next()));
    }
}
