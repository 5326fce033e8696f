package dev.kubesim.engine.program.nginx.config;

import java.util.List;

/** One error log, which takes all that is at least as grave as its level. */
public record LogTarget(String path, Severity level) {
    public static final String STANDARD_ERROR = "stderr";
    public static final String ERROR_LOG = "/var/log/nginx/error.log";
    public static final String ACCESS_LOG = "/var/log/nginx/access.log";

    /** Those that are in force in a block. */
    public static List<LogTarget> of(Block block, Invocation invocation) {
        List<Directive> logs = block.inherited("error_log");
        return logs.isEmpty()
                ? List.of(new LogTarget(ERROR_LOG, Severity.ERROR))
                : logs.stream()
                        .filter(log -> isFile(log.first()))
                        .map(log -> new LogTarget(
                                log.first().equals(STANDARD_ERROR)
                                        ? STANDARD_ERROR
                                        : invocation.underPrefix(log.first()),
                                Severity.parse(log.argument(1)).orElse(Severity.ERROR)))
                        .toList();
    }

    public static boolean isFile(String destination) {
        return !destination.startsWith("syslog:") && !destination.startsWith("memory:");
    }

    public boolean takes(Severity severity) {
        return severity.compareTo(level) <= 0;
    }
}
