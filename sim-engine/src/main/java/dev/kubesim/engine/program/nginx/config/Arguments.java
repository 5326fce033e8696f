package dev.kubesim.engine.program.nginx.config;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.List;

/** Checks a directive's arguments as it is read. */
final class Arguments {
    /** The directives whose arguments may hold variables, with the first that may. */
    private static final ImmutableMap<String, Integer> INTERPOLATED = ImmutableMap.<String, Integer>builder()
            .putAll(Maps.toMap(
                    List.of(
                            "return",
                            "root",
                            "alias",
                            "index",
                            "try_files",
                            "error_page",
                            "proxy_pass",
                            "auth_basic",
                            "auth_basic_user_file",
                            "sub_filter",
                            "hash",
                            "expires",
                            "proxy_method",
                            "proxy_set_body",
                            "access_log",
                            "limit_req_zone",
                            "limit_conn_zone",
                            "proxy_cache_key",
                            "proxy_cache_bypass"),
                    name -> 0))
            .putAll(Maps.toMap(
                    List.of(
                            "rewrite",
                            "set",
                            "add_header",
                            "proxy_set_header",
                            "log_format",
                            "fastcgi_param",
                            "proxy_redirect"),
                    name -> 1))
            .buildOrThrow();

    private final Findings findings;
    private final MainArguments main;
    private final HttpArguments http;

    Arguments(Findings findings) {
        this.findings = findings;
        this.main = new MainArguments(findings);
        this.http = new HttpArguments(findings);
    }

    void check(Directive directive, Grammar.Rule rule, Block block) {
        checkKind(directive, rule);
        if (!block.level().isSimulated()) {
            return;
        }
        if (rule.treatment() == Grammar.Treatment.NOTICED
                && !directive.argument(0).equals("off")) {
            findings.notice("the directive '%s'", directive.name());
        }
        main.check(directive, block);
        http.check(directive, block);
        List<String> all = directive.arguments();
        all.subList(INTERPOLATED.getOrDefault(directive.name(), all.size()), all.size())
                .forEach(text -> findings.variables.useIn(text, directive.place()));
    }

    private void checkKind(Directive directive, Grammar.Rule rule) {
        String value = directive.argument(0);
        switch (rule.kind()) {
            case "flag" -> {
                if (!List.of("on", "off").contains(Ascii.toLowerCase(value))) {
                    throw directive.refuse(
                            "invalid value '%s' in '%s' directive, it must be 'on' or 'off'", value, directive.name());
                }
            }
            case "choice", "choices" ->
                directive.arguments().forEach(choice -> {
                    if (rule.choices().stream().noneMatch(known -> Ascii.equalsIgnoreCase(known, choice))) {
                        throw directive.refuse("invalid value '%s'", choice);
                    }
                });
            case "number" -> require(Units.number(value) >= 0, directive, "invalid number");
            case "offset" -> require(Units.bytes(value) >= 0, directive, "invalid value");
            case "size" -> require(isSize(value), directive, "invalid value");
            case "buffers" -> require(Units.number(value) > 0 && isSize(directive.last()), directive, "invalid value");
            case "millis", "seconds" -> require(Units.millis(value) >= 0, directive, "invalid value");
            default -> {}
        }
    }

    /** Only an offset may be in gigabytes. */
    private static boolean isSize(String text) {
        return Units.bytes(text) >= 0 && !Ascii.toLowerCase(text).endsWith("g");
    }

    static void require(boolean holds, Directive directive, String fault) {
        if (!holds) {
            throw directive.complain(fault);
        }
    }
}
