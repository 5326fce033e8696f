package dev.kubesim.service.terminal;

import dev.kubesim.service.budget.Budget;
import dev.kubesim.service.simulation.Sessions;
import dev.kubesim.service.tenant.Admissions;
import dev.kubesim.service.tenant.Tokens;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import reactor.core.publisher.Mono;

/** Takes the requests that open a tab's WebSocket. */
@Component
@Order(-150) // Before Spring Security and metering: the token comes in the first frame, and it is admitted then.
final class TabSockets implements WebFilter {
    private static final PathPattern ROUTE =
            PathPatternParser.defaultInstance.parse("/api/v1/simulations/{name}/terminals/{terminal}");

    private final TabSocket.Gates gates;

    TabSockets(Tokens tokens, Sessions sessions, Admissions admissions, Budget budget) {
        gates = new TabSocket.Gates(tokens, sessions, admissions, budget);
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        boolean isUpgrade = "websocket".equalsIgnoreCase(request.getHeaders().getUpgrade())
                && request.getMethod().equals(HttpMethod.GET);
        PathPattern.PathMatchInfo match = isUpgrade ? ROUTE.matchAndExtract(request.getPath()) : null;
        if (match == null) {
            return chain.filter(exchange);
        }
        TabSocket socket = new TabSocket(
                gates,
                match.getUriVariables().getOrDefault("name", ""),
                match.getUriVariables().getOrDefault("terminal", ""),
                ServerHttpResponseDecorator.getNativeResponse(exchange.getResponse()));
        return exchange.getResponse().setComplete().then(Mono.defer(socket::serve));
    }
}
