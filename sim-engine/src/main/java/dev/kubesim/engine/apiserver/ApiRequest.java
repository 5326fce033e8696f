package dev.kubesim.engine.apiserver;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.model.Json;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A request shaped like HTTP. It is plain data, so it can be journalled.
 *
 * @param path decoded, without the query
 * @param query a repeated parameter's values are joined by a newline
 * @param headers by lower-case name: accept, content-type, user-agent, impersonate-*; repeated ones as in the query
 * @param body from a client in this process, which serialises nothing; otherwise null
 * @param rawBody from outside: JSON, YAML or protobuf, as the content type says; otherwise empty
 */
public record ApiRequest(
        String method,
        String path,
        Map<String, String> query,
        Map<String, String> headers,
        @Nullable Json body,
        Bytes rawBody,
        UserInfo user) {
    private static final Pattern WATCH_PATH = Pattern.compile("/(api|apis/[^/]+)/[^/]+/watch/");

    public ApiRequest {
        query = ImmutableSortedMap.copyOf(query);
        headers = ImmutableSortedMap.copyOf(headers);
    }

    public static ApiRequest of(String method, String path, UserInfo user) {
        return new ApiRequest(method, path, ImmutableMap.of(), ImmutableMap.of(), null, Bytes.EMPTY, user);
    }

    public ApiRequest withQuery(String name, String value) {
        return new ApiRequest(method, path, plus(query, name, value), headers, body, rawBody, user);
    }

    public ApiRequest withHeader(String name, String value) {
        return new ApiRequest(method, path, query, plus(headers, name, value), body, rawBody, user);
    }

    public ApiRequest withBody(Json json) {
        return new ApiRequest(method, path, query, headers, json, Bytes.EMPTY, user);
    }

    /** The parameter, or "". */
    public String parameter(String name) {
        return query.getOrDefault(name, "");
    }

    /** The header, or "". */
    public String header(String name) {
        return headers.getOrDefault(name, "");
    }

    public boolean isRead() {
        return method.equals("GET") || method.equals("HEAD");
    }

    /** Whether it asks for a stream of changes, by the parameter or by the deprecated kind of path. */
    public boolean isWatch() {
        return isRead()
                && (parameter("watch").equalsIgnoreCase("true")
                        || parameter("watch").equals("1")
                        || WATCH_PATH.matcher(path).lookingAt());
    }

    private static Map<String, String> plus(Map<String, String> map, String name, String value) {
        Map<String, String> larger = new TreeMap<>(map);
        larger.put(name, value);
        return larger;
    }
}
