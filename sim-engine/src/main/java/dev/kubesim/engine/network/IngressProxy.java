package dev.kubesim.engine.network;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.Ingress;
import dev.kubesim.engine.model.IngressServiceBackend;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Service;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The Ingress controller's data path, which behaves as ingress-nginx does: it goes straight to a Service's Pods. */
record IngressProxy(Kernel kernel, IngressRoutes routes, KubeProxy proxy, Router router, Dns dns) {
    /** ingress-nginx's proxy-next-upstream-tries. */
    private static final int TRIES = 3;

    /** What becomes of a request on an open connection. Any other connection delivers it as it is. */
    List<Delivery> deliver(Connection connection, HttpCall call, Balancer balancer) {
        if (!connection.isOpen() || !connection.to().equals(Peer.INGRESS)) {
            return List.of(Delivery.direct(connection, call));
        }
        String host = Ascii.toLowerCase(
                Splitter.on(':').splitToList(call.header("host")).get(0));
        Optional<IngressRoutes.Route> route;
        try {
            route = routes.find(host, call.path());
        } catch (Work.Exceeded e) {
            return List.of(
                    refusal(connection, call, 500, "KubeSim gave up matching the Ingresses' rules: " + e.getMessage()));
        }
        if (connection.port() == 443 && !call.isSecure()) {
            return List.of(refusal(connection, call, 400, "the plain HTTP request was sent to the HTTPS port"));
        } else if (route.isEmpty()) {
            return List.of(refusal(connection, call, 404, "no Ingress rule matches " + host + call.path()));
        }
        IngressOptions options = new IngressOptions(route.get().ingress());
        if (!options.allowsBody(call.body().size())) {
            return List.of(refusal(connection, call, 413, "the body is larger than the Ingress's proxy-body-size"));
        } else if (!call.isSecure() && options.demandsTls(host)) {
            return List.of(Delivery.answered(
                    connection, call, page(308).withHeader("Location", "https://" + host + call.path())));
        }
        return pass(connection, call, route.get(), balancer);
    }

    /** What the client gets of a Pod's answer. A request that may safely be repeated is waited for at each try. */
    static HttpReply relayed(Delivery delivery, HttpReply reply) {
        long patience = delivery.patienceMillis();
        if (patience > 0 && reply.latencyMillis() > patience) {
            boolean isRepeated =
                    !List.of("POST", "PATCH", "LOCK").contains(delivery.call().method());
            return page(504).taking(patience * (isRepeated ? TRIES : 1));
        }
        return patience > 0 && reply.status() == 0 ? page(502).taking(reply.latencyMillis()) : reply;
    }

    private List<Delivery> pass(Connection connection, HttpCall call, IngressRoutes.Route route, Balancer balancer) {
        IngressServiceBackend backend = IngressServiceBackend.of(route.backend());
        ObjectKey key = new ObjectKey(route.ingress().namespace(), backend.serviceName());
        String naming = "Ingress " + route.ingress().key() + " names ";
        ServiceRules rules = proxy.of(key).orElse(null);
        if (rules == null) {
            return List.of(refusal(connection, call, 503, naming + "Service " + key + ", which does not exist"));
        }
        Optional<Service.Port> port = backend.portOf(rules.service());
        List<Supplier<Connection>> ways;
        if (rules.service().isExternalName()) {
            ways = waysToAlias(
                    rules.service(),
                    port.map(found -> found.json().integer("targetPort", found.port()))
                            .orElse(route.backend().at("service", "port").integer("number")),
                    balancer);
        } else if (port.isEmpty()) {
            return List.of(refusal(connection, call, 503, naming + "a port that Service " + key + " does not have"));
        } else {
            kernel.meter().charge(rules.nanosToFindBackends());
            ways = Lists.transform(
                    rules.backends(port.get(), any -> true),
                    found -> () -> router.reach(Source.of(Peer.INGRESS), found.ip(), found.port(), "TCP"));
        }
        if (ways.isEmpty()) {
            return List.of(
                    rules.service().isExternalName()
                            ? refusal(
                                    connection,
                                    call,
                                    502,
                                    "Service " + key + " is an alias of a name that does not resolve")
                            : refusal(connection, call, 503, rules.whyEmpty(port.orElseThrow())));
        }
        IngressOptions options = new IngressOptions(route.ingress());
        HttpCall passed = new HttpCall(
                        call.method(), route.path(), forwarded(connection, call, route.ingress()), call.body(), "")
                .withSecure(options.backendSpeaksTls());
        return balancer.spread(IntStream.range(0, ways.size()).boxed().toList()).stream()
                .map(first -> tryInTurn(
                        connection,
                        passed,
                        options,
                        attempt -> ways.get((first + attempt) % ways.size()).get()))
                .toList();
    }

    private List<Supplier<Connection>> waysToAlias(Service alias, int port, Balancer balancer) {
        DnsAnswer answer = dns.resolve(
                Peer.INGRESS,
                Resolver.inNamespace(Peer.INGRESS.namespace()),
                alias.spec().string("externalName"));
        return Lists.transform(
                answer.addresses(),
                ip -> () ->
                        router.route(Peer.INGRESS, ip, port, "TCP", balancer).get(0));
    }

    /** A backend that cannot be connected to is followed by the next, or by itself if it is the only one. */
    private Delivery tryInTurn(
            Connection client, HttpCall call, IngressOptions options, IntFunction<Connection> connect) {
        long waitedMillis = 0;
        for (int attempt = 0; ; attempt++) {
            Connection onward = connect.apply(attempt);
            boolean lacksTls = onward.isOpen() && call.isSecure() && !router.speaksTls(onward);
            if (onward.isOpen() && !lacksTls) {
                return Delivery.proxied(onward.after(waitedMillis), call, options.readMillis());
            }
            boolean isSilent = onward.state() == Connection.State.TIMED_OUT;
            waitedMillis += isSilent ? options.connectMillis() : 0;
            if (attempt + 1 == TRIES) {
                return refusal(
                        client.after(waitedMillis),
                        call,
                        isSilent ? 504 : 502,
                        lacksTls ? onward.to() + " does not speak TLS" : onward.reason());
            }
        }
    }

    private Headers forwarded(Connection connection, HttpCall call, Ingress ingress) {
        String client = connection.from().ip();
        String scheme = call.isSecure() ? "https" : "http";
        String madeUpId = Hashing.murmur3_128()
                .hashUnencodedChars(kernel.now() + client + call.path())
                .toString();
        Headers own = Headers.of(
                        "Host",
                        ingress.option("upstream-vhost").isEmpty()
                                ? call.header("Host")
                                : ingress.option("upstream-vhost"))
                .plus("X-Request-ID", call.headers().find("X-Request-ID").orElse(madeUpId))
                .plus("X-Real-IP", client)
                .plus("X-Forwarded-For", client)
                .plus("X-Forwarded-Host", call.header("Host"))
                .plus("X-Forwarded-Port", Integer.toString(connection.port()))
                .plus("X-Forwarded-Proto", scheme)
                .plus("X-Forwarded-Scheme", scheme)
                .plus("X-Scheme", scheme)
                .plus("X-Original-Forwarded-For", call.header("X-Forwarded-For"))
                .plus("Connection", "")
                .plus("Proxy", "");
        return new Headers(Stream.concat(
                        own.all().stream().filter(header -> !header.value().isEmpty()),
                        call.headers().all().stream()
                                .filter(header -> own.find(header.name()).isEmpty()))
                .toList());
    }

    private static Delivery refusal(Connection connection, HttpCall call, int status, String why) {
        return Delivery.answered(connection.failing(Connection.State.OPEN, why), call, page(status));
    }

    static HttpReply page(int status) {
        String words = switch (status) {
            case 503 -> "Service Temporarily Unavailable";
            case 504 -> "Gateway Time-out";
            default -> HttpReply.phrase(status);
        };
        String title = status + " " + words;
        String body = "<html>\r\n<head><title>" + title + "</title></head>\r\n<body>\r\n<center><h1>" + title
                + "</h1></center>\r\n<hr><center>nginx</center>\r\n</body>\r\n</html>\r\n";
        return HttpReply.html(status, body).withReason(words);
    }
}
