package dev.kubesim.engine.program.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.Peer;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.text.Bytes;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a client is to send, and how patient it is.
 *
 * @param headers as "Name: value"; of two with one name the later wins
 * @param pinned addresses to use without asking DNS, by "host:port"
 */
public record Request(
        Purpose purpose,
        String method,
        List<String> headers,
        Bytes body,
        Trust trust,
        long connectMillis,
        long totalMillis,
        Map<String, String> pinned) {
    /** What is done with the connection. */
    public enum Purpose {
        HTTP,
        /** Nothing: it only shows whether the port is open. */
        KNOCK,
        /** It becomes the {@link Transfer#socket}. */
        STREAM
    }

    /** Which certificates are believed. Only the API server's is signed by the cluster's authority. */
    public enum Trust {
        NONE,
        CLUSTER,
        ANY
    }

    /** One that sends nothing itself. */
    public static Request connecting(Purpose purpose, long connectMillis) {
        return new Request(
                purpose, "", List.of(), Bytes.EMPTY, Trust.NONE, connectMillis, Station.FOR_EVER, ImmutableMap.of());
    }

    public HttpCall callTo(Url url, Peer client) {
        Map<String, Headers.Header> all = new LinkedHashMap<>();
        Stream.of(
                        Stream.of("Host: " + url.authority()),
                        Stream.of(url.credentials())
                                .filter(user -> !user.isEmpty())
                                .map(user -> "Authorization: " + basic(user)),
                        headers.stream())
                .flatMap(Function.identity())
                .flatMap(line -> Headers.Header.parse(line).stream())
                .forEach(header -> all.put(Ascii.toLowerCase(header.name()), header));
        return new HttpCall(method, url.path(), new Headers(List.copyOf(all.values())), body, client.ip())
                .withSecure(url.isSecure());
    }

    public static String basic(String credentials) {
        return "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    }
}
