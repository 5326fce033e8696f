package dev.kubesim.engine.program.behavior;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.Files;
import dev.kubesim.engine.apiserver.QueryString;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.image.Behavior;
import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.text.Bytes;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Finds a program's answer to a request. The first route that has one gives it. */
final class Routes {
    private static final Headers HTML = Headers.of("Content-Type", "text/html");
    private static final Headers TEXT = Headers.of("Content-Type", "text/plain");

    private static final ImmutableMap<String, String> TYPES = ImmutableMap.copyOf(Splitter.on(' ')
            .withKeyValueSeparator('=')
            .split("css=text/css gif=image/gif htm=text/html html=text/html jpeg=image/jpeg jpg=image/jpeg"
                    + " js=application/javascript png=image/png svg=image/svg+xml txt=text/plain"));

    private static final String BUSYBOX_SERVER = "httpd";
    private static final String QUERY = "query.";

    private Routes() {}

    static HttpReply answer(Instance instance, Behavior.Port port, HttpCall call) {
        String path = Splitter.on('?').limit(2).splitToList(call.path()).get(0);
        for (JsonObject route : instance.progress().routes.view(Function.identity())) {
            if (path.startsWith(route.string("path"))) {
                return reply(
                        route.integer("status"),
                        Bytes.utf8(route.string("body").replace("$hostname", instance.value("hostname"))));
            }
        }
        boolean steady = true;
        HttpReply fallback = error(port.routes().isEmpty() ? 200 : 404);
        for (Behavior.Route route : port.routes()) {
            if (!matches(route.path(), path)
                    || !(route.methods().isEmpty() || route.methods().contains(call.method()))
                    || instance.timeAfter(instance.progress().readyAtMillis, route.afterSeconds()) > instance.now()) {
                continue;
            }
            if (!route.reachable().isEmpty()) {
                steady = false;
                if (instance.whyUnreachable(route.reachable()).isPresent()) {
                    continue;
                }
            }
            if (!route.notice().isEmpty()) {
                instance.context().noteNotice(route.notice());
                return reply(route.status(), Bytes.utf8(Notices.PREFIX + route.notice() + "\n"))
                        .withSteady(steady);
            } else if (route.files().isEmpty()) {
                return reply(route.status(), Bytes.utf8(route.body().expand(values(instance, call), instance.now())))
                        .withSteady(steady);
            }
            fallback = file(instance, instance.path(route.files()) + FilePaths.absolute("/", path));
            if (fallback.status() == 200) {
                break;
            }
        }
        return fallback.withSteady(steady);
    }

    private static HttpReply reply(int status, Bytes body) {
        return HttpReply.of(status, !body.isEmpty() && body.at(0) == '<' ? HTML : TEXT, body)
                .withSteady(true);
    }

    private static boolean matches(String route, String path) {
        return route.startsWith("=") ? path.equals(route.substring(1)) : path.startsWith(route);
    }

    private static HttpReply file(Instance instance, String path) {
        FileAccess files = instance.context().process().files();
        boolean isFolder = files.isDirectory(path);
        String file = isFolder ? FilePaths.join(path, "index.html") : path;
        Inode inode = files.find(file).filter(Inode::isRegular).orElse(null);
        if (inode == null || !files.permits(file, Inode.READ)) {
            return error(isFolder || inode != null ? 403 : 404);
        }
        String type = TYPES.getOrDefault(Files.getFileExtension(file), "");
        if (instance.progress().program.equals(BUSYBOX_SERVER)) {
            return HttpReply.of(200, headersOfBusyBox(instance, inode, type), inode.content())
                    .withSteady(true);
        }
        return type.isEmpty()
                ? reply(200, inode.content())
                : HttpReply.of(200, Headers.of("Content-Type", type), inode.content())
                        .withSteady(true);
    }

    /** It gives no type for a name that it does not know. */
    private static Headers headersOfBusyBox(Instance instance, Inode file, String type) {
        Headers first = Headers.of("Date", Wording.httpDate(instance.now())).plus("Connection", "close");
        return (type.isEmpty() ? first : first.plus("Content-type", type))
                .plus("Accept-Ranges", "bytes")
                .plus("Last-Modified", Wording.httpDate(file.modifiedMillis()))
                .plus(
                        "ETag",
                        "\"" + Long.toHexString(file.modifiedMillis() / 1000) + "-" + Long.toHexString(file.size())
                                + "\"");
    }

    private static HttpReply error(int status) {
        String title = status + (status == 403 ? " Forbidden" : " Not Found");
        String page =
                "<html>\n<head><title>" + title + "</title></head>\n<body>\n<h1>" + title + "</h1>\n</body>\n</html>\n";
        return reply(status, status == 200 ? Bytes.EMPTY : Bytes.utf8(page));
    }

    /** The line for the access log, still without its time. A client cannot put a placeholder in it. */
    static Template accessLine(Instance instance, Template format, HttpCall call, HttpReply reply) {
        UnaryOperator<String> values = values(instance, call);
        return format.with(name -> switch (name) {
            case "status" -> String.valueOf(reply.status());
            case "bytes" -> String.valueOf(reply.body().size());
            default -> values.apply(name).replace("{{", "%7B%7B");
        });
    }

    private static UnaryOperator<String> values(Instance instance, HttpCall call) {
        return name -> switch (name) {
            case "client" -> call.clientIp();
            case "method" -> call.method();
            case "path" -> call.path();
            case "agent" ->
                call.headers()
                        .find("User-Agent")
                        .filter(agent -> !agent.isEmpty())
                        .orElse("-");
            case "query" -> Cut.at('?', call.path()).after();
            case "body" -> call.body().text();
            case "headers" ->
                call.headers().all().stream().map(header -> header + "\n").collect(Collectors.joining());
            case "headerPairs" ->
                call.headers().all().stream()
                        .map(header -> "\t" + Ascii.toLowerCase(header.name()) + "=" + header.value() + "\n")
                        .sorted()
                        .collect(Collectors.joining());
            default ->
                name.startsWith(QUERY)
                        ? new QueryString(Cut.at('?', call.path()).after())
                                .parameters()
                                .getOrDefault(name.substring(QUERY.length()), "")
                        : instance.value(name);
        };
    }
}
