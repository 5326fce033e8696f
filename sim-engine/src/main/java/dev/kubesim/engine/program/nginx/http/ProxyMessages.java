package dev.kubesim.engine.program.nginx.http;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.program.nginx.config.Block;
import dev.kubesim.engine.program.nginx.config.Directive;
import dev.kubesim.engine.program.nginx.config.Expression;
import dev.kubesim.engine.program.nginx.config.ProxyUrl;
import dev.kubesim.engine.program.web.Uris;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What "proxy_pass" makes of a request on its way out, and of the answer on its way back.
 *
 * @param isFixed whether the URL is free of variables
 */
record ProxyMessages(Request request, Directive pass, ProxyUrl url, boolean isFixed) {
    private static final List<String> OF_ONE_HOP = List.of(
            "Host", "Connection", "Content-Length", "Transfer-Encoding", "TE", "Keep-Alive", "Expect", "Upgrade");
    private static final List<String> HIDDEN = List.of("Date", "Server", "X-Pad");
    private static final List<String> REWRITTEN = List.of("Content-Type", "Connection", "Keep-Alive");

    HttpCall call() {
        Block block = request.block;
        Bytes body = block.find("proxy_set_body")
                .map(set -> Bytes.utf8(request.expand(set.first())))
                .orElse(block.flag("proxy_pass_request_body", true) ? request.call.body() : Bytes.EMPTY);
        return new HttpCall(
                        request.expand(block.value("proxy_method", "$request_method")),
                        target(),
                        headers(body),
                        body,
                        "")
                .withVersion("HTTP/" + block.value("proxy_http_version", "1.0"))
                .withSecure(url.isSecure());
    }

    Outcome.Content contentOf(HttpReply reply) {
        List<String> hidden = new ArrayList<>(HIDDEN);
        request.block.inherited("proxy_hide_header").forEach(hide -> hidden.add(hide.first()));
        request.block
                .inherited("proxy_pass_header")
                .forEach(show -> hidden.removeIf(name -> Ascii.equalsIgnoreCase(name, show.first())));
        hidden.addAll(REWRITTEN);
        request.work().charge(20L * hidden.size() * reply.headers().all().size());
        List<Headers.Header> passed = reply.headers().all().stream()
                .filter(header -> hidden.stream().noneMatch(header::isNamed))
                .map(header ->
                        header.isNamed("Location") ? new Headers.Header("Location", relocate(header.value())) : header)
                .toList();
        return new Outcome.Content(
                reply.status(),
                reply.reason(),
                reply.headers().get("Content-Type"),
                new Headers(passed),
                reply.body(),
                null);
    }

    /** With a path of its own, the URL replaces the location's name. With none, the client's path goes on as it came. */
    private String target() {
        String own = url.endpoint().uri();
        if (!isFixed && !own.isEmpty()) {
            return own.startsWith("/") ? own : "/" + own;
        } else if (own.isEmpty() && !request.isInternal) {
            return request.call.path();
        }
        boolean replaces = !own.isEmpty() && !request.hasLeftLocation;
        int replaced = replaces ? Math.min(request.block.match().name().length(), request.uri.length()) : 0;
        return Uris.withQuery((replaces ? own : "") + Uris.escapePath(request.uri.substring(replaced)), request.query);
    }

    private Headers headers(Bytes body) {
        List<Directive> set = request.block.inherited("proxy_set_header");
        List<Headers.Header> headers = new ArrayList<>();
        set.forEach(directive -> headers.add(new Headers.Header(directive.first(), request.expand(directive.last()))));
        String length =
                body.isEmpty() && request.call.header("Content-Length").isEmpty() ? "" : String.valueOf(body.size());
        Map<String, String> usual =
                ImmutableMap.of("Host", url.authority(), "Connection", "close", "Content-Length", length);
        Predicate<Headers.Header> isUnset =
                header -> set.stream().map(Directive::first).noneMatch(header::isNamed);
        usual.entrySet().stream()
                .map(entry -> new Headers.Header(entry.getKey(), entry.getValue()))
                .filter(isUnset)
                .forEach(headers::add);
        headers.removeIf(header -> header.value().isEmpty());
        if (request.block.flag("proxy_pass_request_headers", true)) {
            request.work()
                    .charge(20L * set.size() * request.call.headers().all().size());
            request.clientHeaders().stream()
                    .filter(isUnset.and(header -> OF_ONE_HOP.stream().noneMatch(header::isNamed)))
                    .forEach(headers::add);
        }
        return new Headers(headers);
    }

    /** By "proxy_redirect", whose default turns the upstream's own URL back into the location. */
    private String relocate(String location) {
        List<Directive> rules = request.block.inherited("proxy_redirect");
        if (rules.isEmpty()) {
            return relocateByDefault(location).orElse(location);
        }
        return rules.stream()
                .map(rule -> relocateBy(rule, location))
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(location);
    }

    private Optional<String> relocateBy(Directive rule, String location) {
        if (rule.rest().isEmpty()) {
            return rule.first().equals("default") ? relocateByDefault(location) : Optional.empty();
        } else if (rule.first().startsWith("~")) {
            return request.variables.matches(Expression.afterTilde(rule.first()), location)
                    ? Optional.of(request.expand(rule.last()))
                    : Optional.empty();
        }
        return replaceStart(location, request.expand(rule.first()), request.expand(rule.last()));
    }

    private Optional<String> relocateByDefault(String location) {
        boolean hasPath = !url.endpoint().uri().isEmpty();
        return isFixed
                ? replaceStart(
                        location,
                        pass.first() + (hasPath ? "" : "/"),
                        hasPath ? request.block.match().name() : "/")
                : Optional.empty();
    }

    private static Optional<String> replaceStart(String text, String start, String replacement) {
        return text.startsWith(start) ? Optional.of(replacement + text.substring(start.length())) : Optional.empty();
    }
}
