package dev.kubesim.engine.program.nginx.config;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What nginx checks once it has read a whole block. */
final class Closings {

    private final Findings findings;

    Closings(Findings findings) {
        this.findings = findings;
    }

    void close(Directive opener, Block parent, Place end) {
        Block block = opener.body();
        if (!parent.level().isSimulated()) {
            return;
        }
        switch (opener.name()) {
            case "types" -> block.directives().forEach(row -> addType(row, parent));
            case "map" -> checkMap(opener);
            case "geo" ->
                Stream.of("ranges", "proxy", "delete")
                        .filter(block::has)
                        .forEach(word -> findings.notice("'%s' in a 'geo' block", word));
            case "split_clients" -> findings.variables.useIn(opener.first(), opener.place());
            case "upstream" -> {
                if (!block.has("server")) {
                    throw end.refuse("no servers are inside upstream");
                }
            }
            case "server" -> {
                if (!block.has("listen")) {
                    findings.sites.listenByDefault(block, findings.invocation.isRoot());
                }
            }
            case "http" -> closeHttp(block);
            default -> {}
        }
    }

    void closeMain(Block main) {
        if (!main.has("events")) {
            throw ConfigException.of("no 'events' section in configuration");
        }
        long connections = Units.number(main.own("events").get(0).body().value("worker_connections", "512"));
        int sockets = findings.sites.all().size();
        if (connections <= sockets) {
            throw ConfigException.of(
                    "%s worker_connections are not enough for %s listening sockets", connections, sockets);
        }
    }

    private void addType(Directive row, Block block) {
        for (String extension : row.arguments()) {
            String previous = block.types.put(Ascii.toLowerCase(extension), row.name());
            if (previous != null) {
                findings.warn(row.place()
                        .say(
                                "duplicate extension '%s', content type: '%s', previous content type: '%s'",
                                extension, row.name(), previous));
            }
        }
    }

    private void checkMap(Directive map) {
        findings.variables.useIn(map.first(), map.place());
        Set<String> keys = new TreeSet<>();
        for (Directive row : map.body().directives()) {
            if (row.arguments().isEmpty() && List.of("hostnames", "volatile").contains(row.name())) {
                continue;
            } else if (row.arguments().size() != 1) {
                throw row.refuse("invalid number of the map parameters");
            } else if (row.name().startsWith("~")) {
                findings.compile(Expression.afterTilde(row.name()), row.place());
            } else if (!keys.add(Ascii.toLowerCase(row.name()))) {
                throw row.name().equals("default")
                        ? row.refuse("duplicate default map parameter")
                        : row.refuse("conflicting parameter '%s'", row.name());
            }
            findings.variables.useIn(row.first(), row.place());
        }
    }

    private void closeHttp(Block http) {
        List<Block> blocks =
                http.withInner().filter(block -> block.level().isSimulated()).toList();
        Map<String, Block> upstreams = Configuration.upstreamsOf(http);
        http.own("upstream").forEach(Closings::requirePrimary);
        blocks.forEach(block -> lookUpUpstreams(block, upstreams));
        requireZones(http, blocks);
        http.own("server").forEach(server -> loadCertificates(server.body()));
        blocks.forEach(Closings::requireDistinctLocations);
        Map<Block, Place> places = new LinkedHashMap<>();
        http.own("server").forEach(server -> places.put(server.body(), server.place()));
        for (Site site : findings.sites.all()) {
            if (site.isSecure() && site.defaultServer().find("ssl_certificate").isEmpty()) {
                throw requireNonNull(places.get(site.defaultServer()))
                        .refuse("no 'ssl_certificate' is defined for the 'listen ... ssl' directive");
            }
        }
        findings.variables.requireAllKnown();
        findings.sites.warnOfConflicts(findings);
    }

    private static void requirePrimary(Directive upstream) {
        if (upstream.body().own("server").stream()
                .allMatch(server -> server.rest().contains("backup"))) {
            throw upstream.refuse("no servers in upstream '%s'", upstream.first());
        }
    }

    private static void requireZones(Block http, List<Block> blocks) {
        Set<String> zones = new TreeSet<>();
        for (Directive directive : http.directives()) {
            directive
                    .parameter("zone")
                    .or(() -> directive.parameter("keys_zone"))
                    .filter(zone -> zone.contains(":"))
                    .ifPresent(zone -> zones.add(zone.substring(0, zone.indexOf(':'))));
        }
        for (Directive directive :
                blocks.stream().flatMap(block -> block.directives().stream()).toList()) {
            String zone = directive.parameter("zone").orElse(directive.argument(0));
            boolean isUnknown = !zones.contains(zone) && !zone.equals("off") && !zone.contains("$");
            if (isUnknown && directive.name().equals("proxy_cache")) {
                throw directive.refuse("'proxy_cache' zone '%s' is unknown", zone);
            } else if (isUnknown && List.of("limit_req", "limit_conn").contains(directive.name())) {
                throw ConfigException.of("zero size shared memory zone '%s'", zone);
            }
        }
    }

    /** A host that no "upstream" names is looked up once, here. */
    private void lookUpUpstreams(Block block, Map<String, Block> upstreams) {
        Block.PASSES.stream().filter(block::has).forEach(name -> {
            Directive pass = block.own(name).get(0);
            String url = pass.first();
            Endpoint endpoint = Endpoint.parse(url.contains("://") ? ProxyUrl.afterScheme(url) : url, true);
            if (!url.contains("$") && endpoint.isName() && !upstreams.containsKey(Ascii.toLowerCase(endpoint.host()))) {
                findings.checks.add(new Check.Host(
                        endpoint.host(), pass.place().say("host not found in upstream '%s'", endpoint.host())));
            }
        });
    }

    private void loadCertificates(Block server) {
        List<Directive> keys = server.inherited("ssl_certificate_key");
        List<Directive> certificates = server.inherited("ssl_certificate");
        Invocation invocation = findings.invocation;
        for (int index = 0; index < certificates.size(); index++) {
            String certificate = certificates.get(index).first();
            if (index >= keys.size()) {
                throw ConfigException.of("no 'ssl_certificate_key' is defined for certificate '%s'", certificate);
            } else if (certificate.contains("$") || certificate.startsWith("data:")) {
                findings.notice("a certificate that is not named by a fixed path");
            } else {
                findings.checks.add(new Check.KeyPair(
                        invocation.besideFile(certificate),
                        invocation.besideFile(keys.get(index).first())));
            }
        }
        for (String name : certificates.isEmpty()
                ? List.<String>of()
                : List.of("ssl_client_certificate", "ssl_trusted_certificate", "ssl_dhparam")) {
            server.find(name)
                    .ifPresent(file -> findings.checks.add(new Check.Opens(
                            invocation.besideFile(file.first()),
                            name.equals("ssl_dhparam") ? "BIO_new_file" : "SSL_CTX_load_verify_locations")));
        }
    }

    private static void requireDistinctLocations(Block block) {
        Set<String> seen = new TreeSet<>();
        for (Directive location : block.own("location")) {
            Match match = location.body().match();
            if ((match.isPrefix() || match.kind() == Match.Kind.EXACT) && !seen.add(match.isPrefix() + match.name())) {
                throw location.refuse("duplicate location '%s'", match.name());
            }
        }
    }
}
