package dev.kubesim.engine.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CaseFormat;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.net.UrlEscapers;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Service;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code proxy} subresource of Pods and Services, by which the API server passes a request on. */
record ApiProxy(StoreReader store, Notices notices, Balancer balancer, Upstreams upstreams) {
    /** As large as the API server's requests may be. */
    private static final int MAX_ANSWER_BYTES = 3 << 20;

    /** Up to and including "/proxy". */
    private static final Pattern PREFIX = Pattern.compile("(?:/++[^/]++){7}");

    /** "NAME", "NAME:PORT" or "SCHEME:NAME:PORT". */
    private record Target(String scheme, String name, String port) {
        static Target parse(String id, String kind) {
            List<String> parts = Splitter.on(':').splitToList(id);
            Target target = parts.size() == 3
                    ? new Target(parts.get(0), parts.get(1), parts.get(2))
                    : new Target("", parts.get(0), parts.size() == 2 ? parts.get(1) : "");
            if (parts.size() > 3
                    || target.name().isEmpty()
                    || !List.of("", "http", "https").contains(target.scheme())) {
                throw ApiException.badRequest("invalid " + kind + " request " + GoStrings.quote(id));
            }
            return target;
        }
    }

    private record Address(String ip, String port) {}

    ApiResponse toPod(ApiRequest request, ObjectKey id) {
        Target target = Target.parse(id.name(), "pod");
        Pod pod = store.find(Kinds.POD, new ObjectKey(id.namespace(), target.name()))
                .orElseThrow(() -> ApiException.notFound(Kinds.POD, target.name()));
        if (pod.ip().isEmpty()) {
            throw ApiException.badRequest("address not allowed");
        }
        String firstPort = pod.containers().stream()
                .flatMap(container -> container.ports().stream())
                .map(port -> Integer.toString(port.integer("containerPort")))
                .findFirst()
                .orElse("");
        return pass(request, target, new Address(pod.ip(), target.port().isEmpty() ? firstPort : target.port()));
    }

    ApiResponse toService(ApiRequest request, ObjectKey id) {
        Target target = Target.parse(id.name(), "service");
        ObjectKey key = new ObjectKey(id.namespace(), target.name());
        String portName = portName(key, target.port());
        Resource endpoints =
                store.find(Kinds.ENDPOINTS, key).orElseThrow(() -> ApiException.notFound(Service.KIND, key.name()));
        List<JsonObject> subsets = endpoints.json().objects("subsets");
        Trees.charge(store.meter(), endpoints.json(), 50, 0);
        List<Address> addresses = new ArrayList<>();
        for (JsonObject subset : subsets) {
            subset.objects("ports").stream()
                    .filter(port -> port.string("name").equals(portName))
                    .findFirst()
                    .ifPresent(port -> subset.objects("addresses").stream()
                            .filter(address -> isPodOf(key, address))
                            .forEach(address -> addresses.add(
                                    new Address(address.string("ip"), Integer.toString(port.integer("port"))))));
        }
        if (addresses.isEmpty()) {
            throw unavailable("no endpoints available for service "
                    + GoStrings.quote(subsets.isEmpty() ? key.name() : id.name()));
        }
        return pass(request, target, balancer.spread(addresses).get(0));
    }

    private String portName(ObjectKey key, String given) {
        Long number = Longs.tryParse(given);
        if (number == null) {
            return given;
        }
        return store
                .find(Service.KIND, key)
                .orElseThrow(() -> ApiException.notFound(Service.KIND, key.name()))
                .ports()
                .stream()
                .filter(port -> port.port() == number)
                .map(Service.Port::name)
                .findFirst()
                .orElseThrow(() ->
                        unavailable("no service port " + number + " found for service " + GoStrings.quote(key.name())));
    }

    /** An address that someone has written by hand leads nowhere, unless it is that of the Pod which it names. */
    private boolean isPodOf(ObjectKey service, JsonObject address) {
        JsonObject reference = address.object("targetRef");
        return store.find(
                        Kinds.POD,
                        new ObjectKey(reference.string("namespace", service.namespace()), reference.string("name")))
                .filter(pod -> pod.ip().equals(address.string("ip")))
                .isPresent();
    }

    private ApiResponse pass(ApiRequest request, Target target, Address address) {
        Matcher found = PREFIX.matcher(request.path());
        int end = found.lookingAt() ? found.end() : request.path().length();
        String prefix = CharMatcher.is('/').collapseFrom(request.path().substring(0, end), '/');
        String path = request.path().substring(end);
        String query = request.query().entrySet().stream()
                .map(pair -> URLEncoder.encode(pair.getKey(), UTF_8) + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
                .collect(Collectors.joining("&", request.query().isEmpty() ? "" : "?", ""));
        if (path.isEmpty() && request.isRead()) {
            return ApiResponse.relayed(301, "", Bytes.EMPTY, prefix + "/" + query);
        }
        boolean isSecure = target.scheme().equals("https");
        Integer port = Ints.tryParse(address.port().isEmpty() ? isSecure ? "443" : "80" : address.port());
        if (port == null || port < 0 || port > 65_535) {
            throw unreachable(
                    port == null
                            ? "dial tcp: lookup tcp/" + address.port() + ": unknown port"
                            : "dial tcp: address " + port + ": invalid port");
        }
        String escaped = Splitter.on('/')
                .splitToStream(path.isEmpty() ? "/" : path)
                .map(UrlEscapers.urlPathSegmentEscaper()::escape)
                .collect(Collectors.joining("/"));
        HttpCall call = new HttpCall(
                        request.method(), escaped + query, headersOf(request, prefix + escaped), request.rawBody(), "")
                .withSecure(isSecure);
        Upstreams.Answer answer = upstreams.ask(address.ip(), port, call);
        String dial = "dial tcp " + address.ip() + ":" + port + ": ";
        return switch (answer.outcome()) {
            case ANSWERED -> relay(answer.reply(), new ProxiedLinks(prefix, store.meter()));
            case REFUSED -> throw unreachable(dial + "connect: connection refused");
            case CONNECT_TIMEOUT -> throw unreachable(dial + "i/o timeout");
            case NOT_TLS -> throw unreachable("tls: first record does not look like a TLS handshake");
            case NO_ANSWER -> throw unreachable("EOF");
        };
    }

    /** The caller's credentials stay behind. */
    private static Headers headersOf(ApiRequest request, String uri) {
        Stream<Headers.Header> passed = request.headers().entrySet().stream()
                .filter(header ->
                        !List.of("host", "authorization", "connection").contains(header.getKey())
                                && !header.getKey().startsWith("impersonate-"))
                .map(header -> new Headers.Header(
                        canonical(header.getKey()), header.getValue().replace("\n", ", ")));
        Headers headers = new Headers(Stream.concat(Stream.of(new Headers.Header("Host", ProxiedLinks.HOST)), passed)
                        .toList())
                .with("X-Forwarded-Uri", uri);
        return headers.find("Accept-Encoding").isPresent() ? headers : headers.plus("Accept-Encoding", "gzip");
    }

    private static String canonical(String header) {
        return Splitter.on('-')
                .splitToStream(header)
                .map(word -> CaseFormat.LOWER_HYPHEN.to(CaseFormat.UPPER_CAMEL, word))
                .collect(Collectors.joining("-"));
    }

    private ApiResponse relay(HttpReply reply, ProxiedLinks links) {
        if (reply.body().size() > MAX_ANSWER_BYTES) {
            throw notSimulated("an answer of more than " + (MAX_ANSWER_BYTES >> 20)
                    + " MiB through the API server's proxy is not simulated");
        } else if (reply.status() < 200) {
            throw notSimulated("switching protocols through the API server's proxy is not simulated");
        }
        String type = reply.headers().get("Content-Type");
        String location = reply.headers().get("Location");
        boolean isPage = location.isEmpty()
                && Splitter.on(';').splitToList(type).get(0).strip().equals("text/html");
        return ApiResponse.relayed(
                reply.status(), type, isPage ? links.inPage(reply.body()) : reply.body(), links.rewrite(location));
    }

    private ApiException notSimulated(String notice) {
        notices.told(notice);
        return ApiException.of(501, "", Notices.PREFIX + notice, null);
    }

    private static ApiException unreachable(String why) {
        return unavailable("error trying to reach service: " + why);
    }

    private static ApiException unavailable(String message) {
        return ApiException.of(503, "ServiceUnavailable", message, null);
    }
}
