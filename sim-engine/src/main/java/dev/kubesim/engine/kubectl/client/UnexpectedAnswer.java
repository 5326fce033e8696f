package dev.kubesim.engine.kubectl.client;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import java.util.Map;

/** What client-go makes of a refusal that is no Status, such as a Pod's own through the proxy. */
final class UnexpectedAnswer {
    private static final int MAX_QUOTED_BYTES = 2048;

    private UnexpectedAnswer() {}

    static ApiException of(String method, ApiResponse response, Bytes body) {
        boolean isText =
                response.contentType().isEmpty() || response.contentType().startsWith("text/");
        String text = isText
                ? body.slice(0, Math.min(body.size(), MAX_QUOTED_BYTES)).text().strip()
                : "unknown";
        int code = response.code();
        Map.Entry<String, String> refusal = switch (code) {
            case 400 -> Map.entry("BadRequest", "the server rejected our request for an unknown reason");
            case 401 -> Map.entry("Unauthorized", "the server has asked for the client to provide credentials");
            case 403 -> Map.entry("Forbidden", text);
            case 404 -> Map.entry("NotFound", "the server could not find the requested resource");
            case 405 ->
                Map.entry("MethodNotAllowed", "the server does not allow this method on the requested resource");
            case 406 -> Map.entry("NotAcceptable", text);
            case 409 ->
                Map.entry(method.equals("POST") ? "AlreadyExists" : "Conflict", "the server reported a conflict");
            case 415 -> Map.entry("UnsupportedMediaType", text);
            case 422 -> Map.entry("Invalid", "the server rejected our request due to an error in our request");
            case 429 ->
                Map.entry(
                        "TooManyRequests",
                        "the server has received too many requests and has asked us to try again later");
            case 503 -> Map.entry("ServiceUnavailable", "the server is currently unable to handle the request");
            case 504 ->
                Map.entry(
                        "Timeout",
                        "the server was unable to return a response in the time allotted, but may still be processing the request");
            default ->
                code >= 500
                        ? Map.entry(
                                "InternalError",
                                "an error on the server (" + GoStrings.quote(text)
                                        + ") has prevented the request from succeeding")
                        : Map.entry(
                                "",
                                "the server responded with the status code " + code
                                        + " but did not return more information");
        };
        return ApiException.of(code, refusal.getKey(), refusal.getValue(), null);
    }
}
