package dev.kubesim.engine.network;

import dev.kubesim.engine.model.Service;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sends a flow down every path at once, by the rules that single requests follow. It changes nothing. */
record Forecaster(Dns dns, Router router, IngressProxy ingress, Servers servers) {
    /** How long a steady client waits for an answer. */
    private static final long PATIENCE_MILLIS = 5000;

    Forecast of(Url url) {
        DnsAnswer answer = dns.resolve(Peer.OUTSIDE, Resolver.OUTSIDE, url.host());
        List<Connection> connections = answer.addresses().stream()
                .flatMap(ip -> router.route(Peer.OUTSIDE, ip, url.port(), "TCP", Balancer.EVENLY).stream())
                .toList();
        HttpCall call = HttpCall.get(url.path(), Headers.of("Host", url.authority()), Peer.OUTSIDE.ip());
        return connections.isEmpty() ? Forecast.failure(answer.reason()) : sum(connections, call, url.isHttp());
    }

    /** Whether connections open, whatever they would then carry. */
    Forecast of(ServiceRules rules, Service.Port port) {
        return sum(
                router.forward(Peer.OUTSIDE, rules, port, "", Balancer.EVENLY),
                HttpCall.get("/", Headers.NONE, ""),
                false);
    }

    private Forecast sum(List<Connection> connections, HttpCall call, boolean http) {
        Map<String, Double> failures = new LinkedHashMap<>();
        List<Forecast.Share> shares = new ArrayList<>();
        double successes = 0;
        for (Connection connection : connections) {
            List<Delivery> deliveries = http
                    ? ingress.deliver(connection, call, Balancer.EVENLY)
                    : List.of(Delivery.direct(connection, call));
            for (Delivery delivery : deliveries) {
                Connection last = delivery.connection();
                double part = 1.0 / connections.size() / deliveries.size();
                double arriving = last.isOpen() ? part * (1 - last.lossChance()) : 0;
                if (arriving > 0) {
                    last.to()
                            .pod()
                            .ifPresent(
                                    pod -> shares.add(new Forecast.Share(pod.key(), pod.uid(), last.port(), arriving)));
                }
                Optional<String> failure = failure(delivery, http);
                successes += failure.isEmpty() ? arriving : 0;
                if (failure.isPresent() || arriving < part) {
                    failures.merge(
                            failure.orElse("packets to " + last.to() + " are being lost"),
                            failure.isPresent() ? part : part - arriving,
                            Double::sum);
                }
            }
        }
        String reason = failures.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
        return new Forecast(failures.isEmpty() ? 1 : successes, reason, shares);
    }

    private Optional<String> failure(Delivery delivery, boolean http) {
        Connection connection = delivery.connection();
        if (!connection.reason().isEmpty()) {
            return Optional.of(delivery.ownReply()
                            .map(reply -> "HTTP " + reply.status() + ": ")
                            .orElse("")
                    + connection.reason());
        }
        Optional<HttpReply> reply = connection
                .to()
                .pod()
                .filter(pod -> http)
                .map(pod -> servers.peek(pod, connection.port(), delivery.call()));
        if (connection.delayMillis() + reply.map(HttpReply::latencyMillis).orElse(0L) >= PATIENCE_MILLIS) {
            return Optional.of(connection.to() + " takes more than " + PATIENCE_MILLIS / 1000 + " s to answer");
        }
        return reply.filter(answer -> !answer.isSuccess())
                .map(answer -> connection.to()
                        + (answer.status() == 0 ? " does not speak HTTP" : " answers HTTP " + answer.status()));
    }
}
