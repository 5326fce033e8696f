package dev.kubesim.engine.program.nginx.config;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.program.web.Wording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Gathers the "listen" directives into sites. */
final class Sites {
    private static final List<String> OPTIONS = List.of(
            "bind", "deferred", "reuseport", "backlog", "rcvbuf", "sndbuf", "fastopen", "ipv6only", "so_keepalive");
    private static final List<String> UNSIMULATED = List.of("proxy_protocol", "quic");
    private static final List<String> OTHER_PARAMETERS = List.of("default_server", "default", "ssl", "http2");

    private final Map<String, Site> byAddress = new LinkedHashMap<>();

    List<Site> all() {
        return List.copyOf(byAddress.values());
    }

    void listen(Block server, Directive listen, Findings findings) {
        String text = listen.first();
        Endpoint endpoint = Endpoint.parse(Units.number(text) >= 0 ? "*:" + text : text, false);
        if (!endpoint.fault().isEmpty()) {
            throw listen.refuse("%s in '%s' of the 'listen' directive", endpoint.fault(), text);
        }
        String host = endpoint.host().equals("*") ? Site.ANY_ADDRESS : endpoint.host();
        if (endpoint.isName() && !host.equals(Site.ANY_ADDRESS)) {
            findings.checks.add(
                    new Check.Host(host, listen.place().say("host not found in '%s' of the 'listen' directive", text)));
        }
        listen.rest().forEach(parameter -> checkParameter(parameter, listen, findings));
        if (endpoint.isSocketFile()) {
            findings.notice("listening on a Unix socket");
        } else if (!listen.arguments().contains("quic")) {
            join(server, host.equals("localhost") ? "127.0.0.1" : host, endpoint.portOr(80), listen);
        }
    }

    /** A server that does not say where it listens. */
    void listenByDefault(Block server, boolean isRoot) {
        siteAt(Site.ANY_ADDRESS, isRoot ? 80 : 8000).servers.add(server);
    }

    /** Of two servers with one name on one site, the first has it. */
    void warnOfConflicts(Findings findings) {
        for (Site site : byAddress.values()) {
            Set<String> taken = new TreeSet<>();
            for (Block server : site.servers.size() > 1 ? site.servers : List.<Block>of()) {
                for (String name : Site.namesOf(server)) {
                    if (!name.startsWith("~") && !isWellFormed(name)) {
                        throw ConfigException.of("invalid server name or wildcard '%s' on %s", name, site);
                    } else if (!name.startsWith("~") && !taken.add(name)) {
                        findings.warn(Wording.of("conflicting server name '%s' on %s, ignored", name, site));
                    }
                }
            }
        }
    }

    private static boolean isWellFormed(String name) {
        int stars = CharMatcher.is('*').countIn(name);
        return !name.contains("..") && (stars == 0 || (stars == 1 && (name.startsWith("*.") || name.endsWith(".*"))));
    }

    private static void checkParameter(String parameter, Directive listen, Findings findings) {
        if (UNSIMULATED.contains(parameter)) {
            findings.notice("'listen ... %s'", parameter);
        } else if (!isOption(parameter) && !OTHER_PARAMETERS.contains(parameter)) {
            throw listen.refuse("invalid parameter '%s'", parameter);
        } else if (parameter.equals("http2") && findings.version.isAtLeast(1, 25, 1)) {
            findings.warn(listen.place()
                    .say("the 'listen ... http2' directive is deprecated, use the 'http2' directive instead"));
        }
    }

    private static boolean isOption(String parameter) {
        return OPTIONS.stream().anyMatch(option -> parameter.equals(option) || parameter.startsWith(option + "="));
    }

    private void join(Block server, String address, int port, Directive listen) {
        Site site = siteAt(address, port);
        boolean hasOptions = listen.rest().stream().anyMatch(Sites::isOption);
        boolean isDefault =
                listen.rest().contains("default_server") || listen.rest().contains("default");
        if (Iterables.getLast(site.servers, null) == server) {
            throw listen.refuse("a duplicate listen %s", site);
        } else if (hasOptions && site.hasOptions) {
            throw listen.refuse("duplicate listen options for %s", site);
        } else if (isDefault && site.chosenDefault != null) {
            throw listen.refuse("a duplicate default server for %s", site);
        }
        site.servers.add(server);
        site.hasOptions |= hasOptions;
        site.isSecure |= listen.rest().contains("ssl");
        site.takesBothFamilies |= listen.rest().contains("ipv6only=off");
        site.chosenDefault = isDefault ? server : site.chosenDefault;
    }

    private Site siteAt(String address, int port) {
        return byAddress.computeIfAbsent(address + ":" + port, unused -> new Site(address, port));
    }
}
