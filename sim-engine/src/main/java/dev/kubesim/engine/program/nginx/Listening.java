package dev.kubesim.engine.program.nginx;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.nginx.config.ConfigException;
import dev.kubesim.engine.program.nginx.config.Configuration;
import dev.kubesim.engine.program.nginx.config.Site;
import dev.kubesim.engine.program.web.Errno;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The ports of a configuration's sites. */
record Listening(ProgramContext context, Configuration configuration, JsonObject hosts) {
    /** nginx tries a port that is in use five times, half a second apart. */
    static final int ATTEMPTS = 5;

    static final long RETRY_MILLIS = 500;
    static final String GIVING_UP = "still could not bind()";

    /** The site that takes a connection. One on the very address goes before one on all. */
    static Optional<Site> siteFor(Configuration configuration, int port, boolean fromLoopback) {
        return configuration.sites().stream()
                .filter(site -> site.port() == port && site.isReachable())
                .filter(site -> site.isOnEveryAddress() || Ports.isLoopback(site.address()) == fromLoopback)
                .min(Comparator.comparing(Site::isOnEveryAddress));
    }

    /**
     * What nginx says of each port that another process has.
     *
     * @throws ConfigException for one that it may not have at all
     */
    List<String> conflicts() {
        List<String> conflicts = new ArrayList<>();
        for (Site site : configuration.sites()) {
            if (!isLocal(site)) {
                throw new ConfigException(failure(site, Errno.NO_ADDRESS));
            } else if (!context.process().privileges().mayBind(site.port())) {
                throw new ConfigException(failure(site, Errno.DENIED));
            } else if (context.isTaken(site.port())) {
                conflicts.add(failure(site, Errno.ADDRESS_IN_USE));
            }
        }
        return conflicts;
    }

    void listen() {
        Map<Integer, Boolean> loopbackOnly = new TreeMap<>();
        configuration.sites().stream()
                .filter(Site::isReachable)
                .forEach(
                        site -> loopbackOnly.merge(site.port(), Ports.isLoopback(site.address()), Boolean::logicalAnd));
        context.listen(loopbackOnly.entrySet().stream()
                .map(port -> new Binding(port.getKey(), port.getValue(), false))
                .toArray(Binding[]::new));
    }

    private boolean isLocal(Site site) {
        String address = addressOf(site);
        return site.isOnEveryAddress()
                || Ports.isLoopback(address)
                || address.equals("[::1]")
                || address.equals(context.sandbox().ip());
    }

    private String addressOf(Site site) {
        return hosts.strings(site.address()).stream().findFirst().orElse(site.address());
    }

    private String failure(Site site, Errno errno) {
        return "bind() to " + addressOf(site) + ":" + site.port() + " failed " + errno;
    }
}
