package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.regex.Pattern;
import reactor.netty.http.server.HttpServerResponse;

/** Keeps what a Pod serves through the proxy from acting as this service: it runs no script, and sends no client elsewhere. */
final class ProxiedAnswers {
    private static final Pattern CONTENT_TYPE = Pattern.compile("[ -~]{1,200}");

    /** A path under some proxy, with nothing that a client would read as a step up. */
    private static final Pattern LOCATION = Pattern.compile("(?i)(?!.*(\\.|%2e){2})(?=.{0,4096}$)"
            + "/api/v1/namespaces/[\\w-]+/(pods|services)/[\\w.:-]+/proxy/[!-~&&[^\\\\]]*");

    private ProxiedAnswers() {}

    /** Sets the headers, and gives the answer to send. */
    static ApiResponse inert(ApiResponse answer, HttpServerResponse response) {
        response.header(HttpHeaderNames.CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'");
        response.header("X-Content-Type-Options", "nosniff");
        if (LOCATION.matcher(answer.location()).matches()) {
            response.header(HttpHeaderNames.LOCATION, answer.location());
        } else if (!answer.location().isEmpty() && answer.code() / 100 == 3) {
            throw ApiException.of(
                    502, "", "kubesim: a redirect that leaves the API server's proxy is not simulated", null);
        }
        return CONTENT_TYPE.matcher(answer.contentType()).matches()
                ? answer
                : answer.withContentType("application/octet-stream");
    }
}
