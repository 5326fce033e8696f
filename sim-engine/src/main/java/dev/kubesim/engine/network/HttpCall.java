package dev.kubesim.engine.network;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import java.util.Map;

/**
 * An HTTP request as a server sees it.
 *
 * @param path with its query
 * @param headers by lower-case name
 */
public record HttpCall(String method, String path, Map<String, String> headers, String body, String clientIp) {
    public HttpCall {
        headers = ImmutableSortedMap.copyOf(headers);
    }

    public static HttpCall get(String path, String clientIp) {
        return new HttpCall("GET", path, ImmutableMap.of(), "", clientIp);
    }

    /** The header, or "". */
    public String header(String name) {
        return headers.getOrDefault(name, "");
    }
}
