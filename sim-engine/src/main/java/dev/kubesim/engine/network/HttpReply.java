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

    public boolean isSuccess() {
        return status >= 200 && status < 400;
    }
}
