package dev.kubesim.engine.program.nginx.config;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.kubesim.engine.text.IpAddress;
import dev.kubesim.engine.text.IpBlock;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The checks of the directives that decide how a request is answered. */
final class HttpArguments {
    private static final List<String> METHODS = List.of(
            "GET",
            "HEAD",
            "POST",
            "PUT",
            "DELETE",
            "MKCOL",
            "COPY",
            "MOVE",
            "OPTIONS",
            "PROPFIND",
            "PROPPATCH",
            "LOCK",
            "UNLOCK",
            "PATCH");
    private static final List<String> REWRITE_FLAGS = List.of("last", "break", "redirect", "permanent");

    private final Findings findings;
    private final UpstreamArguments upstreams;

    HttpArguments(Findings findings) {
        this.findings = findings;
        this.upstreams = new UpstreamArguments(findings);
    }

    void check(Directive directive, Block block) {
        Place place = directive.place();
        switch (directive.name()) {
            case "listen" -> findings.sites.listen(block, directive, findings);
            case "server_name" -> directive.arguments().forEach(name -> serverName(name, place));
            case "location" -> location(directive.body().match(), block, place);
            case "root", "alias" -> root(directive, block);
            case "return" -> returning(directive);
            case "rewrite" -> rewrite(directive);
            case "if" -> condition(Condition.of(directive), place);
            case "set", "auth_request_set" -> findings.variables.define(directive.first(), place);
            case "map", "geo", "split_clients" -> findings.variables.define(directive.last(), place);
            case "try_files" -> {
                if (directive.last().startsWith("=")
                        && !isStatus(directive.last().substring(1))) {
                    throw place.refuse("invalid code '%s'", directive.last());
                }
            }
            case "error_page" -> errorPage(directive);
            case "add_header" -> {
                if (directive.arguments().size() == 3 && !directive.last().equals("always")) {
                    throw place.refuse("invalid parameter '%s'", directive.last());
                }
            }
            case "allow", "deny" -> addresses(directive);
            case "limit_except" ->
                directive.arguments().forEach(method -> {
                    if (!METHODS.contains(Ascii.toUpperCase(method))) {
                        throw place.refuse("invalid method '%s'", method);
                    }
                });
            case "keepalive_timeout" ->
                Arguments.require(
                        directive.arguments().stream().allMatch(time -> Units.millis(time) >= 0),
                        directive,
                        "invalid value");
            case "expires" -> expires(directive);
            case "gzip_types", "charset_types", "sub_filter_types", "ssi_types" -> types(directive);
            case "gzip_comp_level" -> {
                if (Units.number(directive.first()) < 1 || Units.number(directive.first()) > 9) {
                    throw place.refuse("value must be between 1 and 9");
                }
            }
            case "ssl" ->
                findings.warn(
                        place.say("the 'ssl' directive is deprecated, use the 'listen ... ssl' directive instead"));
            default -> upstreams.check(directive, block);
        }
    }

    private void serverName(String name, Place place) {
        if ((name.startsWith("*") && (name.length() < 3 || !name.startsWith("*."))) || name.equals(".")) {
            throw place.refuse("server name '%s' is invalid", name);
        } else if (name.contains("/")) {
            findings.warn(place.say("server name '%s' has suspicious symbols", name));
        }
        if (name.startsWith("~")) {
            findings.compile(new Expression(name.substring(1), true), place);
        }
    }

    private void location(Match match, Block parent, Place place) {
        if (match.isExpression()) {
            findings.compile(match.expression(), place);
        }
        if (parent.level() == Level.LOCATION) {
            match.requireFitsIn(parent.match(), place);
        }
    }

    private static void root(Directive root, Block block) {
        Arguments.require(!block.has(root.name()), root, "is duplicate");
        String other = root.name().equals("root") ? "alias" : "root";
        if (block.has(other)) {
            throw root.refuse("'%s' directive is duplicate, '%s' directive was specified earlier", root.name(), other);
        } else if (other.equals("root") && block.match().kind() == Match.Kind.NAMED) {
            throw root.refuse("the 'alias' directive cannot be used inside the named location");
        }
        for (String variable : List.of("document_root", "realpath_root")) {
            if (root.first().contains("$" + variable) || root.first().contains("${" + variable)) {
                throw root.refuse("the $%s variable cannot be used in the '%s' directive", variable, root.name());
            }
        }
    }

    private static void returning(Directive directive) {
        if (!isStatus(directive.first()) && !(directive.rest().isEmpty() && ProxyUrl.isAbsolute(directive.first()))) {
            throw directive.refuse("invalid return code '%s'", directive.first());
        }
    }

    private static boolean isStatus(String text) {
        return Units.number(text) >= 0 && Units.number(text) <= 999;
    }

    private void rewrite(Directive rewrite) {
        findings.compile(new Expression(rewrite.first(), false), rewrite.place());
        if (rewrite.argument(1).isEmpty()) {
            throw rewrite.refuse("empty replacement");
        } else if (rewrite.arguments().size() == 3 && !REWRITE_FLAGS.contains(rewrite.last())) {
            throw rewrite.refuse("invalid parameter '%s'", rewrite.last());
        }
    }

    private void condition(Condition condition, Place place) {
        findings.variables.useIn(condition.subject(), place);
        condition
                .expression()
                .ifPresentOrElse(
                        expression -> findings.compile(expression, place),
                        () -> findings.variables.useIn(condition.operand(), place));
    }

    private static void errorPage(Directive page) {
        List<String> codes = page.arguments().subList(0, page.arguments().size() - 1);
        for (int index = 0; index < codes.size(); index++) {
            String code = codes.get(index);
            boolean isOverride = index > 0 && index == codes.size() - 1 && code.startsWith("=");
            long status = Units.number(isOverride ? "0" + code.substring(1) : code);
            if (status < 0 || status == 499 || (isOverride && status > 999)) {
                throw page.refuse("invalid value '%s'", code);
            } else if (!isOverride && (status < 300 || status > 599)) {
                throw page.refuse("value '%s' must be between 300 and 599", code);
            }
        }
    }

    private void addresses(Directive rule) {
        String text = rule.first();
        if (text.equals("all") || text.equals("unix:") || IpAddress.parse(text).isPresent()) {
            return;
        }
        IpBlock block = IpBlock.parse(text).orElseThrow(() -> rule.refuse("invalid parameter '%s'", text));
        if (!block.network().equals(block.base())) {
            findings.warn(rule.place().say("low address bits of %s are meaningless", text));
        }
    }

    /** HTML is always among them. */
    private void types(Directive types) {
        Set<String> seen = new TreeSet<>(List.of("text/html"));
        types.arguments().stream()
                .filter(type -> !seen.add(Ascii.toLowerCase(type)))
                .forEach(type -> findings.warn(types.place().say("duplicate MIME type '%s'", type)));
    }

    private void expires(Directive expires) {
        String value = expires.last();
        Arguments.require(expires.rest().isEmpty() || expires.first().equals("modified"), expires, "invalid value");
        if (value.startsWith("@") || !expires.rest().isEmpty()) {
            findings.notice("'expires' at a time of day, or after 'modified',");
        } else if (!value.contains("$") && !List.of("off", "max", "epoch").contains(value)) {
            Arguments.require(
                    Units.millis(CharMatcher.anyOf("+-").trimLeadingFrom(value)) >= 0, expires, "invalid value");
        }
    }
}
