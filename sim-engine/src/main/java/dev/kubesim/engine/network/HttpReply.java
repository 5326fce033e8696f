package dev.kubesim.engine.network;

import com.google.common.collect.ImmutableMap;
import java.util.Map;

/**
 * A server's answer.
 *
 * @param status 0 from a server that does not speak HTTP, and closes the connection
 * @param headers as they are sent, in order
 * @param latencyMillis how long the server takes
 */
public record HttpReply(int status, Map<String, String> headers, String body, long latencyMillis) {
    public static final HttpReply NOT_HTTP = new HttpReply(0, ImmutableMap.of(), "", 0);

    public HttpReply {
        headers = ImmutableMap.copyOf(headers);
    }

    /** The words after a status on the first line of an answer. */
    public static String phrase(int status) {
        return switch (status) {
            case 200 -> "OK";
            case 201 -> "Created";
            case 204 -> "No Content";
            case 301 -> "Moved Permanently";
            case 302 -> "Found";
            case 308 -> "Permanent Redirect";
            case 400 -> "Bad Request";
            case 401 -> "Unauthorized";
            case 403 -> "Forbidden";
            case 404 -> "Not Found";
            case 405 -> "Method Not Allowed";
            case 409 -> "Conflict";
            case 429 -> "Too Many Requests";
            case 500 -> "Internal Server Error";
            case 502 -> "Bad Gateway";
            case 503 -> "Service Unavailable";
            case 504 -> "Gateway Time-out";
            default -> "";
        };
    }

    public boolean isSuccess() {
        return status >= 200 && status < 400;
    }
}
