package dev.kubesim.engine.program.nginx.http;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Upstreams;
import dev.kubesim.engine.program.nginx.config.Block;
import dev.kubesim.engine.program.nginx.config.Directive;
import dev.kubesim.engine.program.nginx.config.Endpoint;
import dev.kubesim.engine.program.nginx.config.ProxyUrl;
import dev.kubesim.engine.program.nginx.config.Severity;
import dev.kubesim.engine.program.nginx.config.Units;
import dev.kubesim.engine.program.web.Errno;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Passes a request on, to one address of its upstream after another. */
final class Proxy {
    /** One try, as the variables of $upstream_ show it. */
    record Attempt(String address, int status, long millis, int bytes) {}

    /**
     * A try that brought no answer.
     *
     * @param kind its word in "proxy_next_upstream"
     * @param hasSent whether the upstream may have acted on the request
     */
    private record Failure(String kind, String message, String during, long millis, boolean hasSent) {}

    private static final String CONNECTING = " while connecting to upstream";
    private static final String READING = " while reading response header from upstream";
    private static final String TIMED_OUT = "upstream timed out " + Errno.TIMED_OUT;
    private static final List<String> NOT_IDEMPOTENT = List.of("POST", "LOCK", "PATCH");

    private final Request request;
    private final ProxyUrl url;
    private final ProxyMessages messages;

    private Proxy(Request request, Directive pass, ProxyUrl url) {
        this.request = request;
        this.url = url;
        this.messages = new ProxyMessages(request, pass, url, !pass.first().contains("$"));
    }

    static Outcome pass(Request request, Directive pass) {
        String text = request.expand(pass.first());
        ProxyUrl url = ProxyUrl.parse(text).filter(any -> !text.endsWith("://")).orElse(null);
        if (url == null) {
            return request.fail(500, "invalid URL prefix in '%s'", text);
        } else if (!url.endpoint().fault().isEmpty()) {
            return request.fail(500, "%s in upstream '%s'", url.endpoint().fault(), ProxyUrl.afterScheme(text));
        }
        request.variables.set("proxy_host", url.authority());
        request.variables.set("proxy_port", String.valueOf(url.port()));
        return new Proxy(request, pass, url).pass();
    }

    private Outcome pass() {
        Endpoint endpoint = url.endpoint();
        Block upstream = request.configuration.upstreams().get(Ascii.toLowerCase(endpoint.host()));
        if (upstream != null && endpoint.port() == 0) {
            return tryEach(new Balancer(request, endpoint.host(), peersOf(upstream), hashKeyOf(upstream), true));
        }
        // Even a name in a variable has the addresses that another "proxy_pass" found for it at the start.
        boolean isKnown = request.configuration.passedTo().contains(endpoint.host() + ":" + url.port());
        if (isKnown || !endpoint.isName()) {
            return tryEach(balancerOver(addressesOf(endpoint), isKnown));
        }
        return resolveAndPass(endpoint.host());
    }

    /** A name in a variable is asked of the "resolver" as it is, without the search path of resolv.conf. */
    private Outcome resolveAndPass(String host) {
        Optional<Directive> resolver = request.block.find("resolver");
        if (resolver.isEmpty()) {
            return request.fail(502, "no resolver defined to resolve %s", host);
        }
        List<String> addresses = new Lookups(request, resolver.get())
                .addressesOf(host, this::addressesOf)
                .orElse(null);
        if (addresses == null) {
            request.millis += Units.millis(request.block.value("resolver_timeout", "30s"));
            return request.fail(502, "%s could not be resolved (110: Operation timed out)", host);
        }
        return addresses.isEmpty()
                ? request.fail(502, "%s could not be resolved (3: Host not found)", host)
                : tryEach(balancerOver(addresses, false));
    }

    private Balancer balancerOver(List<String> addresses, boolean remembers) {
        List<Peer> peers = Lists.transform(
                addresses, address -> Peer.at(address, url.endpoint().isSocketFile() ? 0 : url.port()));
        Optional<String> turn =
                remembers || !request.isSent ? Optional.empty() : Optional.of(String.valueOf(request.workers.requests));
        return new Balancer(request, url.authority(), peers, turn, remembers);
    }

    private List<String> addressesOf(Endpoint endpoint) {
        return endpoint.isName() ? request.workers.hosts.strings(endpoint.host()) : List.of(endpoint.host());
    }

    private List<Peer> peersOf(Block upstream) {
        List<Peer> peers = new ArrayList<>();
        for (Directive server : upstream.own("server")) {
            Endpoint endpoint = Endpoint.parse(server.first(), false);
            for (String address : server.rest().contains("down") ? List.<String>of() : addressesOf(endpoint)) {
                request.work().charge(2000);
                peers.add(Peer.of(server, address, endpoint.isSocketFile() ? 0 : endpoint.portOr(80)));
            }
        }
        return peers;
    }

    /** "ip_hash" goes by the first three numbers of the client's address. */
    private Optional<String> hashKeyOf(Block upstream) {
        return upstream.has("ip_hash")
                ? Optional.of(request.client.substring(0, request.client.lastIndexOf('.') + 1))
                : upstream.own("hash").stream().findFirst().map(hash -> request.expand(hash.first()));
    }

    private Outcome tryEach(Balancer balancer) {
        HttpCall call = messages.call();
        long allowed = Units.number(request.block.value("proxy_next_upstream_tries", "0"));
        for (int tries = 1; ; tries++) {
            Peer peer = balancer.next().orElse(null);
            if (peer == null) {
                request.attempts.add(new Attempt(url.authority(), 502, 0, 0));
                request.log(
                        Severity.ERROR, "no live upstreams" + CONNECTING, url.scheme() + url.authority() + call.path());
                request.isSteady = false;
                return new Outcome.Status(502);
            }
            Optional<Outcome> outcome = tryOne(balancer, peer, call, balancer.hasUntried() && tries != allowed);
            if (outcome.isPresent()) {
                return outcome.get();
            }
        }
    }

    /** Empty if the next address is to be tried. */
    private Optional<Outcome> tryOne(Balancer balancer, Peer peer, HttpCall call, boolean hasNext) {
        if (peer.port() == 0) {
            return Optional.of(request.unsimulated("passing a request to a Unix socket"));
        }
        Upstreams.Answer answer = request.context.upstreams().ask(peer.host(), peer.port(), call);
        Failure failure = failureOf(answer).orElse(null);
        HttpReply reply = answer.reply();
        int status = failure == null ? reply.status() : failure.kind().equals("timeout") ? 504 : 502;
        long millis = failure == null ? reply.latencyMillis() : failure.millis();
        request.millis += millis;
        request.attempts.add(new Attempt(
                peer.toString(), status, millis, failure == null ? reply.body().size() : 0));
        boolean goesOn = hasNext
                && (failure == null ? retries("http_" + status, true) : retries(failure.kind(), failure.hasSent()));
        String asked = url.scheme() + peer + call.path();
        if (failure != null) {
            request.log(Severity.ERROR, failure.message() + failure.during(), asked);
        }
        if (balancer.report(peer, failure != null || (goesOn && status >= 429))) {
            request.log(
                    Severity.WARN,
                    "upstream server temporarily disabled" + (failure == null ? READING : failure.during()),
                    asked);
        }
        return goesOn ? Optional.empty() : Optional.of(failure == null ? deliver(reply) : new Outcome.Status(status));
    }

    private Optional<Failure> failureOf(Upstreams.Answer answer) {
        long readMillis = Units.millis(request.block.value("proxy_read_timeout", "60s"));
        return Optional.ofNullable(
                switch (answer.outcome()) {
                    case ANSWERED ->
                        answer.reply().latencyMillis() > readMillis
                                ? new Failure("timeout", TIMED_OUT, READING, readMillis, true)
                                : null;
                    case REFUSED -> new Failure("error", "connect() failed " + Errno.REFUSED, CONNECTING, 0, false);
                    case CONNECT_TIMEOUT ->
                        new Failure(
                                "timeout",
                                TIMED_OUT,
                                CONNECTING,
                                Units.millis(request.block.value("proxy_connect_timeout", "60s")),
                                false);
                    case NOT_TLS ->
                        new Failure(
                                "error",
                                "SSL_do_handshake() failed (SSL: error:0A00010B:SSL routines::wrong version number)",
                                " while SSL handshaking to upstream",
                                0,
                                false);
                    case NO_ANSWER -> new Failure("error", "upstream prematurely closed connection", READING, 0, true);
                });
    }

    private boolean retries(String kind, boolean hasSent) {
        List<String> kinds = request.block.inherited("proxy_next_upstream").stream()
                .flatMap(directive -> directive.arguments().stream())
                .toList();
        return (kinds.isEmpty() ? List.of("error", "timeout") : kinds).contains(kind)
                && !kinds.contains("off")
                && (!hasSent || !NOT_IDEMPOTENT.contains(request.method) || kinds.contains("non_idempotent"));
    }

    private Outcome deliver(HttpReply reply) {
        request.upstreamHeaders = reply.headers();
        boolean isIntercepted = request.block.flag("proxy_intercept_errors", false)
                && Phases.errorPageFor(request, reply.status()).isPresent();
        return isIntercepted ? new Outcome.Status(reply.status()) : messages.contentOf(reply);
    }
}
