package dev.kubesim.service.tenant;

import static java.util.Objects.requireNonNull;

import dev.kubesim.service.contract.Token;
import java.util.ArrayList;
import java.util.List;
import org.springframework.web.server.ServerWebExchange;

/** The secrets in a call's answer. Whatever stores that answer must leave them out. */
public final class IssuedTokens {
    private static final String ATTRIBUTE = IssuedTokens.class.getName();

    public record Issued(String tenant, String id, String secret) {}

    private IssuedTokens() {}

    /** A route calls this for every token whose secret it returns. */
    public static void note(ServerWebExchange exchange, String tenant, Token token) {
        List<Issued> issued = new ArrayList<>(of(exchange));
        issued.add(new Issued(tenant, token.getId(), requireNonNull(token.getToken())));
        exchange.getAttributes().put(ATTRIBUTE, issued);
    }

    public static List<Issued> of(ServerWebExchange exchange) {
        return exchange.getAttributeOrDefault(ATTRIBUTE, List.of());
    }
}
