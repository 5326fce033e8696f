package dev.kubesim.engine.program.nginx.http;

import static java.util.Objects.requireNonNullElse;

import dev.kubesim.engine.network.DnsAnswer;
import dev.kubesim.engine.program.nginx.config.Directive;
import dev.kubesim.engine.program.nginx.config.Endpoint;
import dev.kubesim.engine.program.nginx.config.Units;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** What a "resolver" has answered, for as long as nginx believes it. */
record Lookups(Request request, Directive resolver) {
    /** The time to live that CoreDNS gives. */
    private static final String USUAL_VALIDITY = "30s";

    private static final int MAX_NAMES = 16;

    record Found(List<String> addresses, long untilMillis) {}

    /** Empty if no name server answers. */
    Optional<List<String>> addressesOf(String host, Function<Endpoint, List<String>> servers) {
        SortedMap<String, Found> known = requireNonNullElse(request.workers.lookups, new TreeMap<>());
        Found found = known.get(host);
        if (found != null && request.now() < found.untilMillis()) {
            request.isSteady = false;
            return Optional.of(found.addresses());
        }
        Optional<List<String>> addresses = ask(host, servers);
        if (request.isSent && addresses.filter(some -> !some.isEmpty()).isPresent()) {
            known.values().removeIf(old -> request.now() >= old.untilMillis());
            if (known.size() < MAX_NAMES) {
                known.put(
                        host,
                        new Found(
                                addresses.orElseThrow(),
                                request.now()
                                        + Units.millis(
                                                resolver.parameter("valid").orElse(USUAL_VALIDITY))));
            }
            request.workers.lookups = known;
        }
        return addresses;
    }

    private Optional<List<String>> ask(String host, Function<Endpoint, List<String>> servers) {
        for (String server : resolver.arguments()) {
            for (String address :
                    server.contains("=") ? List.<String>of() : servers.apply(Endpoint.parse(server, false))) {
                DnsAnswer answer = request.context.upstreams().resolveAt(address, host);
                if (answer.status() != DnsAnswer.Status.TIMED_OUT) {
                    return Optional.of(answer.addresses());
                }
            }
        }
        return Optional.empty();
    }
}
