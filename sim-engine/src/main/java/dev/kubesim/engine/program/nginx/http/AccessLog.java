package dev.kubesim.engine.program.nginx.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.BaseEncoding;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.program.nginx.config.Directive;
import dev.kubesim.engine.program.nginx.config.LogTarget;
import java.util.List;
import java.util.Optional;

/** The lines that a request leaves in the access logs of its last location. */
record AccessLog(Request request) {
    private static final String COMBINED =
            "$remote_addr - $remote_user [$time_local] \"$request\" $status $body_bytes_sent"
                    + " \"$http_referer\" \"$http_user_agent\"";

    /** @param text without its time */
    record Line(String path, Template text) {}

    List<Line> lines() {
        List<Directive> logs = request.block.inherited("access_log");
        if (logs.isEmpty()) {
            return List.of(new Line(LogTarget.ACCESS_LOG, format(COMBINED, "")));
        } else if (logs.stream().anyMatch(log -> log.first().equals("off"))) {
            return List.of();
        }
        return logs.stream()
                .filter(log -> LogTarget.isFile(log.first()))
                .filter(log -> !List.of("", "0")
                        .contains(log.parameter("if").map(request::expand).orElse("1")))
                .map(log -> new Line(
                        request.configuration.invocation().underPrefix(request.expand(log.first())),
                        format(log.argument(1))))
                .toList();
    }

    private Template format(String name) {
        Directive format = request.configuration.formats().get(name);
        if (format == null) {
            return format(COMBINED, "");
        }
        boolean saysEscaping = format.argument(1).startsWith("escape=");
        return format(
                String.join(
                        "",
                        format.arguments()
                                .subList(
                                        saysEscaping ? 2 : 1, format.arguments().size())),
                saysEscaping ? format.argument(1) : "");
    }

    private Template format(String format, String escaping) {
        String line = request.expand(format, name -> {
            String time = BuiltInVariables.TIMES.get(name);
            if (time != null) {
                return "{{time:" + time + "}}";
            }
            Optional<String> value = request.variables.find(name);
            // No client can put a placeholder in the line.
            return (switch (escaping) {
                        case "escape=none" -> value.orElse("");
                        case "escape=json" -> forJson(value.orElse(""));
                        default -> value.map(AccessLog::escape).orElse("-");
                    })
                    .replace("{{time:", "{{time%3A");
        });
        return new Template(line + "\n");
    }

    private static String forJson(String value) {
        String quoted = Json.of(value).toString();
        return quoted.substring(1, quoted.length() - 1);
    }

    private static String escape(String value) {
        StringBuilder escaped = new StringBuilder();
        for (byte next : value.getBytes(UTF_8)) {
            boolean isPlain = next >= ' ' && next < 127 && next != '"' && next != '\\';
            escaped.append(
                    isPlain
                            ? String.valueOf((char) next)
                            : "\\x" + BaseEncoding.base16().encode(new byte[] {next}));
        }
        return escaped.toString();
    }
}
