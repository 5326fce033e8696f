package dev.kubesim.engine.program.nginx.http;

import dev.kubesim.engine.program.nginx.config.Block;
import dev.kubesim.engine.program.nginx.config.Directive;
import dev.kubesim.engine.program.nginx.config.Match;
import java.util.Optional;

/** Turns a request's path into a file's, by "root" or "alias". */
record Roots(Request request) {
    String root() {
        Optional<Directive> directive = directive();
        String folder = request.expand(directive.map(Directive::first).orElse("html"));
        boolean dropsSlash = aliased().isEmpty() && folder.endsWith("/");
        return dropsSlash && folder.length() == 1
                ? ""
                : request.configuration
                        .invocation()
                        .underPrefix(folder.substring(0, folder.length() - (dropsSlash ? 1 : 0)));
    }

    String path() {
        return root() + (isUnderExpression() && !request.addsUriToAlias ? "" : belowAlias(request.uri));
    }

    /** The location whose name an alias stands for. */
    Optional<Match> aliased() {
        return request.block
                .nearestWith("root", "alias")
                .filter(block -> block.has("alias"))
                .map(Block::match);
    }

    boolean isUnderExpression() {
        return aliased().filter(Match::isExpression).isPresent();
    }

    /** The start of the path that an alias replaces; "" for a root. */
    String replaced() {
        int length = aliased()
                .filter(match -> !match.isExpression())
                .map(match -> match.name().length())
                .orElse(0);
        return request.uri.substring(0, Math.min(length, request.uri.length()));
    }

    private String belowAlias(String uri) {
        return uri.substring(replaced().length());
    }

    private Optional<Directive> directive() {
        return request.block
                .nearestWith("root", "alias")
                .map(block -> block.own(block.has("alias") ? "alias" : "root").get(0));
    }
}
