package dev.kubesim.service.http;

import java.time.Duration;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.reactive.CorsWebFilter;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Lets pages of the allowed origins call the API. No cookie is a credential, so none is allowed. */
@Component
@Order(-300) // Before Spring Security, since a preflight has no token.
final class CrossOrigins implements WebFilter {
    private final CorsWebFilter cors;

    CrossOrigins(@Value("${kubesim.cors.allowed-origins:}") List<String> origins) {
        CorsConfiguration allowed = new CorsConfiguration();
        allowed.setAllowedOrigins(origins);
        allowed.setAllowedMethods(List.of("GET", "POST", "PUT", "PATCH", "DELETE"));
        allowed.addAllowedHeader(CorsConfiguration.ALL);
        allowed.setExposedHeaders(List.of(HttpHeaders.RETRY_AFTER, HttpHeaders.CONTENT_DISPOSITION, RequestIds.HEADER));
        allowed.setMaxAge(Duration.ofHours(1));
        // Other origins get no header rather than a refusal: behind a proxy, the console's own looks like one of them.
        cors = new CorsWebFilter(exchange ->
                allowed.checkOrigin(exchange.getRequest().getHeaders().getOrigin()) == null ? null : allowed);
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        return cors.filter(exchange, chain);
    }
}
