package dev.kubesim.engine.network;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.kubesim.engine.model.Ingress;
import dev.kubesim.engine.model.IngressServiceBackend;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Service;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Optional;

/** The Ingress controller's data path, which behaves as ingress-nginx does: it goes straight to a Service's Pods. */
record IngressProxy(IngressRoutes routes, KubeProxy proxy, Router router) {
    /** ingress-nginx's proxy-connect-timeout. */
    private static final long CONNECT_TIMEOUT_MILLIS = 5000;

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
        if (route.isEmpty()) {
            return List.of(refusal(connection, call, 404, "no Ingress rule matches " + host + call.path()));
        } else if (!call.isSecure() && demandsTls(route.get().ingress(), host)) {
            HttpReply redirect = page(308).withHeader("Location", "https://" + host + call.path());
            return List.of(new Delivery(connection, call, Optional.of(redirect)));
        }
        return pass(connection, call, route.get(), balancer);
    }

    private static boolean demandsTls(Ingress ingress, String host) {
        return !ingress.option("ssl-redirect").equals("false")
                && ingress.spec().objects("tls").stream()
                        .flatMap(tls -> tls.strings("hosts").stream())
                        .anyMatch(covered -> Ingress.covers(covered, host));
    }

    private List<Delivery> pass(Connection connection, HttpCall call, IngressRoutes.Route route, Balancer balancer) {
        IngressServiceBackend backend = IngressServiceBackend.of(route.backend());
        ObjectKey key = new ObjectKey(route.ingress().namespace(), backend.serviceName());
        String naming = "Ingress " + route.ingress().key() + " names ";
        Optional<ServiceRules> rules = proxy.of(key);
        if (rules.isEmpty()) {
            return List.of(refusal(connection, call, 503, naming + "Service " + key + ", which does not exist"));
        }
        Optional<Service.Port> port = backend.portOf(rules.get().service());
        if (port.isEmpty()) {
            return List.of(refusal(connection, call, 503, naming + "a port that Service " + key + " does not have"));
        } else if (rules.get().backends(port.get(), any -> true).isEmpty()) {
            return List.of(refusal(connection, call, 503, rules.get().whyEmpty(port.get())));
        }
        Headers headers = call.headers()
                .with("X-Forwarded-For", call.clientIp())
                .with("X-Forwarded-Proto", call.isSecure() ? "https" : "http");
        HttpCall passed = new HttpCall(call.method(), route.path(), headers, call.body(), Peer.INGRESS.ip());
        return router.forward(Peer.INGRESS, rules.get(), port.get(), "", balancer).stream()
                .map(onward -> onward.isOpen()
                        ? Delivery.direct(onward, passed)
                        : refusal(
                                connection,
                                call,
                                onward.state() == Connection.State.REFUSED ? 502 : 504,
                                onward.reason()))
                .toList();
    }

    private static Delivery refusal(Connection connection, HttpCall call, int status, String why) {
        return new Delivery(connection.failing(Connection.State.OPEN, why), call, Optional.of(page(status)));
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
        return HttpReply.html(status, body).withReason(words).taking(status == 504 ? CONNECT_TIMEOUT_MILLIS : 0);
    }
}
