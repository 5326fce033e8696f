package dev.kubesim.service.kubeapi;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.QueryString;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.http.Intake;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;

/** Reads an HTTP request as the engine's API server takes it. */
final class HttpRequests {
    /** kube-apiserver's MaxRequestBodyBytes. */
    private static final int MAX_BODY_BYTES = 3 << 20;

    private static final String SCHEME = "Bearer ";

    /** Only these go in, and so into the journal. The token never does. */
    private static final Pattern PASSED_HEADERS = Pattern.compile("accept|content-type|user-agent|impersonate-.*");

    private HttpRequests() {}

    static Optional<String> bearerToken(HttpServerRequest request) {
        return Optional.ofNullable(request.requestHeaders().get(HttpHeaderNames.AUTHORIZATION))
                .filter(header -> header.regionMatches(true, 0, SCHEME, 0, SCHEME.length()))
                .map(header -> header.substring(SCHEME.length()).strip());
    }

    static boolean asksForWebSocket(HttpServerRequest request) {
        return request.requestHeaders().containsValue(HttpHeaderNames.UPGRADE, "websocket", true);
    }

    static List<String> offeredProtocols(HttpServerRequest request) {
        return request.requestHeaders().getAll(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL).stream()
                .flatMap(Splitter.on(',').trimResults().omitEmptyStrings()::splitToStream)
                .toList();
    }

    static boolean asksForUpgrade(HttpServerRequest request) {
        return request.requestHeaders().contains(HttpHeaderNames.UPGRADE);
    }

    static long headBytes(HttpServerRequest request) {
        long bytes = request.uri().length();
        for (Map.Entry<String, String> header : request.requestHeaders()) {
            bytes += header.getKey().length() + header.getValue().length();
        }
        return bytes;
    }

    static Mono<ApiRequest> read(HttpServerRequest request, Lease lease) {
        // What follows an upgrade is not a body.
        Mono<Bytes> body = asksForUpgrade(request) ? Mono.just(Bytes.EMPTY) : body(request, lease);
        return body.map(bytes -> {
            try {
                QueryStringDecoder target = new QueryStringDecoder(request.uri());
                QueryString query = new QueryString(target.rawQuery());
                // The query joins a list by newlines, which the words of an exec may hold too.
                List<String> words = asksForUpgrade(request) ? query.all("command") : null;
                return new ApiRequest(
                        request.method().name(),
                        target.path(),
                        query.parameters(),
                        headers(request),
                        words == null ? null : JsonObject.of("command", words),
                        bytes,
                        UserInfo.ADMIN);
            } catch (IllegalArgumentException malformed) {
                throw ApiException.badRequest("the URL is not valid: " + malformed.getMessage());
            }
        });
    }

    private static Map<String, String> headers(HttpServerRequest request) {
        Map<String, String> passed = new TreeMap<>();
        request.requestHeaders().forEach(header -> {
            String name = header.getKey().toLowerCase(Locale.ROOT);
            if (PASSED_HEADERS.matcher(name).matches()) {
                passed.merge(name, header.getValue(), (first, second) -> first + "\n" + second);
            }
        });
        return passed;
    }

    private static Mono<Bytes> body(HttpServerRequest request, Lease lease) {
        Long declared = Longs.tryParse(request.requestHeaders().get(HttpHeaderNames.CONTENT_LENGTH, ""));
        if (declared == null && !request.requestHeaders().contains(HttpHeaderNames.TRANSFER_ENCODING)) {
            return Mono.just(Bytes.EMPTY);
        }
        Intake.Limit limit = new Intake.Limit(MAX_BODY_BYTES, HttpRequests::tooLarge);
        return Intake.read(request.receive().asByteArray(), declared == null ? -1 : declared, limit, lease)
                .collectList()
                .map(blocks -> Bytes.copyOf(com.google.common.primitives.Bytes.concat(blocks.toArray(byte[][]::new))));
    }

    private static ApiException tooLarge() {
        return ApiException.of(
                413, "RequestEntityTooLarge", "Request entity too large: limit is " + MAX_BODY_BYTES, null);
    }
}
