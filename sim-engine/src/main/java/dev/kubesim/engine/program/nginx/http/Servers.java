package dev.kubesim.engine.program.nginx.http;

import static java.util.Objects.requireNonNullElse;

import dev.kubesim.engine.program.nginx.config.Block;
import dev.kubesim.engine.program.nginx.config.Directive;
import dev.kubesim.engine.program.nginx.config.Expression;
import dev.kubesim.engine.program.nginx.config.Match;
import dev.kubesim.engine.program.nginx.config.Site;
import dev.kubesim.engine.program.web.Uris;
import dev.kubesim.engine.shell.process.Context;
import java.util.Optional;
import java.util.function.Predicate;

/** Chooses a request's server by its host, and its location by its path. */
final class Servers {
    private static final int EXACT = Integer.MAX_VALUE;
    private static final int LEADING_WILDCARD = 1 << 20;

    /** How a search for a location has ended. */
    enum Search {
        /** A prefix may have been found, which an expression can still beat. */
        OPEN,
        SETTLED,
        /** The path lacks only the last slash of a location that is passed on. */
        NEEDS_SLASH
    }

    private Servers() {}

    static Block serverFor(Request request) {
        String host = Uris.hostOf(request.call.header("Host"));
        return named(
                request.context.process(),
                request.site,
                host,
                expression -> request.variables.matches(expression, host));
    }

    static Block named(Context process, Site site, String host, Predicate<Expression> matches) {
        Block best = site.defaultServer();
        int bestFit = 0;
        for (Block server : site.servers()) {
            for (String name : Site.namesOf(server)) {
                process.charge(200L + 5L * name.length());
                int fit = fit(name.equals("$hostname") ? process.hostname() : name, host);
                best = fit > bestFit ? server : best;
                bestFit = Math.max(fit, bestFit);
            }
        }
        return bestFit > 0 ? best : byExpression(site, matches).orElse(best);
    }

    /** How well a name fits a host: best if exact, then by the longest "*.example.com", then the longest "www.*". 0 is not at all. */
    static int fit(String name, String host) {
        if (name.equals(host) || (name.startsWith(".") && name.substring(1).equals(host))) {
            return EXACT;
        } else if (name.startsWith("*.") || name.startsWith(".")) {
            return host.endsWith(name.substring(name.indexOf('.'))) ? LEADING_WILDCARD + name.length() : 0;
        }
        return name.endsWith(".*") && host.startsWith(name.substring(0, name.length() - 1)) ? name.length() : 0;
    }

    /** Moves the request's block inwards, for as long as a location fits. */
    static Search locate(Request request) {
        Block outer = request.block;
        Search search = byName(request, outer);
        boolean isFinal = request.block != outer && request.block.match().kind() == Match.Kind.FINAL_PREFIX;
        if (search == Search.OPEN && request.block != outer) {
            search = locate(request);
        }
        if (search != Search.OPEN || isFinal) {
            return search;
        }
        for (Directive location : outer.own("location")) {
            Match match = location.body().match();
            if (match.isExpression() && request.variables.matches(match.expression(), request.uri)) {
                request.block = location.body();
                locate(request);
                return Search.SETTLED;
            }
        }
        return search;
    }

    private static Optional<Block> byExpression(Site site, Predicate<Expression> matches) {
        return site.servers().stream()
                .filter(server -> Site.namesOf(server).stream()
                        .anyMatch(
                                name -> name.startsWith("~") && matches.test(new Expression(name.substring(1), true))))
                .findFirst();
    }

    private static Search byName(Request request, Block outer) {
        Block longest = null;
        Block withSlash = null;
        for (Directive directive : outer.own("location")) {
            Block location = directive.body();
            Match match = location.match();
            request.work().charge(100L + match.name().length());
            if (match.kind() == Match.Kind.EXACT && match.name().equals(request.uri)) {
                request.block = location;
                return Search.SETTLED;
            } else if (match.isPrefix() && request.uri.startsWith(match.name())) {
                longest = longest == null
                                || match.name().length()
                                        > longest.match().name().length()
                        ? location
                        : longest;
            } else if (!match.isExpression() && lacksOnlySlash(request.uri, location)) {
                withSlash = location;
            }
        }
        if (withSlash != null && (longest == null || !longest.match().name().equals(request.uri))) {
            request.block = withSlash;
            return Search.NEEDS_SLASH;
        }
        request.block = requireNonNullElse(longest, outer);
        return Search.OPEN;
    }

    private static boolean lacksOnlySlash(String uri, Block location) {
        String name = location.match().name();
        return name.length() == uri.length() + 1
                && name.endsWith("/")
                && name.startsWith(uri)
                && Block.PASSES.stream().anyMatch(location::has);
    }
}
