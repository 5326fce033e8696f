package dev.kubesim.engine.program.nginx.config;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.shell.files.FilePaths;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The checks of the directives that concern nginx's processes and logs. */
final class MainArguments {
    private static final List<String> MODULES = List.of(
            "ngx_http_geoip_module",
            "ngx_http_image_filter_module",
            "ngx_http_js_module",
            "ngx_http_xslt_filter_module",
            "ngx_http_perl_module",
            "ngx_http_acme_module",
            "ngx_otel_module",
            "ngx_stream_geoip_module",
            "ngx_stream_js_module");

    private final Findings findings;
    private final Set<String> formats = new TreeSet<>(List.of("combined"));

    MainArguments(Findings findings) {
        this.findings = findings;
    }

    void check(Directive directive, Block block) {
        String value = directive.argument(0);
        switch (directive.name()) {
            case "user" -> user(directive);
            case "worker_processes" ->
                Arguments.require(value.equals("auto") || Units.number(value) >= 0, directive, "invalid value");
            case "worker_connections" -> {
                if (Units.number(value) < 0) {
                    throw directive.refuse("invalid number '%s'", value);
                }
            }
            case "use" -> {
                if (!value.equals("epoll")) {
                    throw directive.refuse("invalid event type '%s'", value);
                }
            }
            case "load_module" -> loadModule(directive, block);
            case "error_log" -> errorLog(directive);
            case "log_format" -> logFormat(directive);
            case "access_log" -> accessLog(directive);
            default -> {}
        }
    }

    private void user(Directive user) {
        if (findings.invocation.isRoot()) {
            findings.checks.add(new Check.Account(user.first(), user.last(), user.place()));
        } else {
            findings.warn(
                    user.place()
                            .say(
                                    "the 'user' directive makes sense only if the master process runs with super-user privileges, ignored"));
        }
    }

    private void loadModule(Directive load, Block main) {
        Arguments.require(!main.has("events") && !main.has("http"), load, "is specified too late");
        String path = findings.invocation.underPrefix(load.first());
        if (!MODULES.contains(FilePaths.name(path).replace("-debug", "").replace(".so", ""))) {
            throw load.refuse(
                    "dlopen() '%s' failed (%s: cannot open shared object file: No such file or directory)", path, path);
        }
        findings.notice("the module %s", FilePaths.name(path));
    }

    private void errorLog(Directive log) {
        for (String level : log.rest()) {
            if (Severity.parse(level).isEmpty()) {
                throw log.refuse("invalid log level '%s'", level);
            }
        }
        if (!LogTarget.isFile(log.first())) {
            findings.notice("a log that goes to '%s'", log.first());
        } else if (List.of("info", "debug").contains(log.argument(1))) {
            findings.notice("most of what the log level '%s' adds", log.argument(1));
        }
    }

    private void logFormat(Directive format) {
        if (!formats.add(format.first())) {
            throw format.refuse("duplicate 'log_format' name '%s'", format.first());
        }
        String escaping =
                format.argument(1).startsWith("escape=") ? format.argument(1).substring(7) : "default";
        if (!List.of("default", "json", "none").contains(escaping)) {
            throw format.refuse("unknown log format escaping '%s'", escaping);
        }
    }

    private void accessLog(Directive log) {
        if (log.first().equals("off") && !log.rest().isEmpty()) {
            throw log.refuse("invalid parameter '%s'", log.argument(1));
        } else if (!log.rest().isEmpty() && !formats.contains(log.argument(1))) {
            throw log.refuse("unknown log format '%s'", log.argument(1));
        } else if (!LogTarget.isFile(log.first())) {
            findings.notice("a log that goes to '%s'", log.first());
        }
        for (String parameter : Iterables.skip(log.arguments(), 2)) {
            if (Stream.of("buffer=", "flush=", "gzip").anyMatch(parameter::startsWith)) {
                findings.notice("a buffered or compressed access log");
            } else if (parameter.startsWith("if=")) {
                findings.variables.useIn(parameter, log.place());
            } else {
                throw log.refuse("invalid parameter '%s'", parameter);
            }
        }
    }
}
