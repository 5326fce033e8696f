package dev.kubesim.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.service.problem.Problem;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.server.ServerWebExchange;

/** For the few routes that answer in either of two media types. */
public final class Representations {
    private Representations() {}

    /**
     * Sets the answer's type too. Call it before the route returns, which is when Spring would pick one itself.
     *
     * @param format the query parameter, which overrides {@code Accept}
     */
    public static MediaType choose(
            ServerWebExchange exchange, @Nullable String format, MediaType usual, MediaType other) {
        MediaType type = wanted(exchange, format, usual, other);
        exchange.getResponse()
                .getHeaders()
                .setContentType(type.getType().equals("text") ? new MediaType(type, UTF_8) : type);
        return type;
    }

    private static MediaType wanted(
            ServerWebExchange exchange, @Nullable String format, MediaType usual, MediaType other) {
        if (format == null) {
            String accepted =
                    String.join(",", exchange.getRequest().getHeaders().getOrEmpty(HttpHeaders.ACCEPT));
            return accepted.contains(other.toString()) && !accepted.contains(usual.toString()) ? other : usual;
        }
        return Stream.of(usual, other)
                .filter(type -> type.getSubtype().equals(format))
                .findFirst()
                .orElseThrow(() ->
                        Problem.badRequest("format: must be " + usual.getSubtype() + " or " + other.getSubtype()));
    }

    public static Resource of(String text) {
        return new ByteArrayResource(text.getBytes(UTF_8));
    }
}
