package dev.kubesim.engine.apiserver;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Strconv;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A request shaped like HTTP. It is plain data, so it can be journalled.
 *
 * @param path decoded, without the query
 * @param query see {@link QueryString}; the values of a list are joined by a newline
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
    private static final Pattern COLLECTION_PATH =
            Pattern.compile("/(api|apis/[^/]+)/[^/]+(/namespaces/[^/]+(?!/(status|finalize)/?$))?/[^/]+/?");
    private static final Pattern LOG_PATH = Pattern.compile("/api/v1/namespaces/[^/]+/pods/[^/]+/log/?");

    private static final Pattern PROXY_PATH =
            Pattern.compile("/+api/+v1/+namespaces/+[^/]+/+(pods|services)/+[^/]+/+proxy(/|$)");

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

    public ApiRequest withQuery(Map<String, String> parameters) {
        return new ApiRequest(method, path, parameters, headers, body, rawBody, user);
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

    /** Whether the parameter is given, even if it is empty. */
    public boolean has(String parameter) {
        return query.containsKey(parameter);
    }

    /** Convert_Slice_string_To_bool in apimachinery: any value but "0" and "false", in any case, is true. Even "". */
    public boolean isOn(String parameter) {
        return has(parameter)
                && !parameter(parameter).equals("0")
                && !parameter(parameter).equalsIgnoreCase("false");
    }

    /** @throws ApiException if the parameter is given and is not a whole number */
    public OptionalLong number(String parameter) {
        try {
            return has(parameter) ? OptionalLong.of(Strconv.parseInt(parameter(parameter))) : OptionalLong.empty();
        } catch (BadInputException malformed) {
            throw ApiException.badRequest(requireNonNull(malformed.getMessage()));
        }
    }

    public List<String> list(String parameter) {
        return has(parameter) ? Splitter.on('\n').splitToList(parameter(parameter)) : List.of();
    }

    /** The header, or "". */
    public String header(String name) {
        return headers.getOrDefault(name, "");
    }

    public boolean isRead() {
        return method.equals("GET") || method.equals("HEAD");
    }

    /** Whether it is passed on to a Pod, which even a GET may change. */
    public boolean isProxied() {
        return PROXY_PATH.matcher(path).lookingAt();
    }

    /** Whether it asks for a stream of changes: by the parameter of a list, or by the deprecated kind of path. */
    public boolean isWatch() {
        return isRead()
                && ((isOn("watch") && COLLECTION_PATH.matcher(path).matches())
                        || WATCH_PATH.matcher(path).lookingAt());
    }

    public boolean followsLog() {
        return isRead() && isOn("follow") && LOG_PATH.matcher(path).matches();
    }

    /** The options of a DELETE are in its body if it has one, and those in its query then do not count. */
    public boolean hasOptionsInBody() {
        return method.equals("DELETE") && (body != null || !rawBody.isEmpty());
    }

    private static Map<String, String> plus(Map<String, String> map, String name, String value) {
        Map<String, String> larger = new TreeMap<>(map);
        larger.put(name, value);
        return larger;
    }
}
