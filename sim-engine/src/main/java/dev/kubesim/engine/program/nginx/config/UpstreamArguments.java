package dev.kubesim.engine.program.nginx.config;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The checks of the directives that say where a request is passed on to. */
final class UpstreamArguments {
    private static final List<String> COUNTS = List.of("weight", "max_conns", "max_fails");

    private final Findings findings;
    private final Set<String> names = new TreeSet<>();

    UpstreamArguments(Findings findings) {
        this.findings = findings;
    }

    void check(Directive directive, Block block) {
        switch (directive.name()) {
            case "upstream" -> {
                if (!names.add(Ascii.toLowerCase(directive.first()))) {
                    throw directive.refuse("duplicate upstream '%s'", directive.first());
                }
            }
            case "server" -> {
                if (block.level() == Level.UPSTREAM) {
                    server(directive);
                }
            }
            case "proxy_pass" -> proxyPass(directive, block);
            case "proxy_redirect" -> proxyRedirect(directive, block);
            case "resolver" -> directive.arguments().forEach(argument -> resolver(argument, directive));
            default -> {}
        }
    }

    private void server(Directive server) {
        for (String parameter : server.rest()) {
            if (!isServerParameter(parameter)) {
                throw server.refuse("invalid parameter '%s'", parameter);
            }
        }
        Endpoint endpoint = Endpoint.parse(server.first(), false);
        if (!endpoint.fault().isEmpty()) {
            throw server.refuse("%s in upstream '%s'", endpoint.fault(), server.first());
        } else if (server.rest().contains("resolve")) {
            findings.notice("looking up an upstream's server again, with 'resolve',");
        }
        lookUp(endpoint, server.place().say("host not found in upstream '%s'", server.first()));
    }

    private boolean isServerParameter(String parameter) {
        List<String> sides = Splitter.on('=').limit(2).splitToList(parameter);
        if (sides.size() == 1) {
            return List.of("backup", "down").contains(parameter)
                    || (parameter.equals("resolve") && findings.version.isAtLeast(1, 27, 3));
        } else if (sides.get(0).equals("fail_timeout")) {
            return Units.millis(sides.get(1)) >= 0;
        }
        return COUNTS.contains(sides.get(0))
                && Units.number(sides.get(1)) >= (sides.get(0).equals("weight") ? 1 : 0);
    }

    private void proxyPass(Directive pass, Block block) {
        if (pass.first().contains("$")) {
            return;
        }
        ProxyUrl url = ProxyUrl.parse(pass.first()).orElseThrow(() -> pass.refuse("invalid URL prefix"));
        Endpoint endpoint = url.endpoint();
        if (!endpoint.fault().isEmpty()) {
            throw pass.refuse("%s in upstream '%s'", endpoint.fault(), ProxyUrl.afterScheme(pass.first()));
        }
        Match match = block.match();
        if (!endpoint.uri().isEmpty()
                && (block.isVariant() || match.isExpression() || match.kind() == Match.Kind.NAMED)) {
            throw pass.refuse(
                    "'proxy_pass' cannot have URI part in location given by regular expression, or inside named"
                            + " location, or inside 'if' statement, or inside 'limit_except' block");
        } else if (endpoint.port() != 0 && names.contains(Ascii.toLowerCase(endpoint.host()))) {
            throw pass.refuse("upstream '%s' may not have port %s", endpoint.host(), endpoint.port());
        }
        findings.passedTo.add(endpoint.host() + ":" + url.port());
    }

    private void proxyRedirect(Directive redirect, Block block) {
        if (redirect.rest().isEmpty() && !List.of("off", "default").contains(redirect.first())) {
            throw redirect.refuse("invalid parameter '%s'", redirect.first());
        } else if (redirect.first().equals("default") && !block.has("proxy_pass")) {
            throw redirect.refuse("'proxy_redirect default' should be placed after the 'proxy_pass' directive");
        } else if (redirect.first().startsWith("~")) {
            findings.compile(Expression.afterTilde(redirect.first()), redirect.place());
        }
    }

    private void resolver(String argument, Directive resolver) {
        if (argument.startsWith("valid=") && Units.millis(argument.substring("valid=".length())) < 0) {
            throw resolver.refuse("invalid parameter: %s", argument);
        } else if (Stream.of("valid=", "ipv4=", "ipv6=").noneMatch(argument::startsWith)) {
            Endpoint endpoint = Endpoint.parse(argument, false);
            if (!endpoint.fault().isEmpty()) {
                throw resolver.refuse("%s in resolver '%s'", endpoint.fault(), argument);
            }
            lookUp(endpoint, resolver.place().say("host not found in resolver '%s'", argument));
        }
    }

    private void lookUp(Endpoint endpoint, String failure) {
        if (endpoint.isName()) {
            findings.checks.add(new Check.Host(endpoint.host(), failure));
        }
    }
}
