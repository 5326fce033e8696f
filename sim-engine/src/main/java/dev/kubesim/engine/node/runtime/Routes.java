package dev.kubesim.engine.node.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.image.Behavior;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Finds a program's answer to a request. The first route that has one gives it. */
final class Routes {
    private Routes() {}

    static Reply answer(TaskView view, Behavior.Port port, Call call, Ports ports) {
        String path = Splitter.on('?').limit(2).splitToList(call.path()).get(0);
        for (JsonObject route : view.task().routes.view(Function.identity())) {
            if (path.startsWith(route.string("path"))) {
                return new Reply(
                        route.integer("status"),
                        route.string("body").replace("$hostname", view.value("hostname")),
                        0,
                        true);
            }
        }
        boolean steady = true;
        Reply fallback = error(port.routes().isEmpty() ? 200 : 404);
        for (Behavior.Route route : port.routes()) {
            if (!matches(route.path(), path)
                    || view.timeAfter(view.task().readyAtMillis, route.afterSeconds())
                            > view.inventory().kernel.now()) {
                continue;
            }
            if (!route.reachable().isEmpty()) {
                steady = false;
                if (ports.whyUnreachable(view.inventory().sandboxOf(view.run()), view.expand(route.reachable()))
                        .isPresent()) {
                    continue;
                }
            }
            if (route.files().isEmpty()) {
                return new Reply(
                        route.status(),
                        route.body()
                                .expand(
                                        values(view, call),
                                        view.inventory().kernel.now()),
                        0,
                        steady);
            }
            fallback = file(view, view.path(route.files()) + FilePaths.absolute("/", path));
            if (fallback.status() == 200) {
                break;
            }
        }
        return new Reply(fallback.status(), fallback.body(), 0, steady);
    }

    private static boolean matches(String route, String path) {
        return route.startsWith("=") ? path.equals(route.substring(1)) : path.startsWith(route);
    }

    private static Reply file(TaskView view, String path) {
        FileAccess files = view.inventory().userlands.files(view.run().userland, view.run().identity);
        boolean isFolder = files.isDirectory(path);
        String file = isFolder ? FilePaths.join(path, "index.html") : path;
        Inode inode = files.find(file).filter(Inode::isRegular).orElse(null);
        if (inode == null || !files.permits(file, Inode.READ)) {
            return error(isFolder || inode != null ? 403 : 404);
        }
        return new Reply(200, inode.content().text(), 0, true);
    }

    private static Reply error(int status) {
        String title = status + (status == 403 ? " Forbidden" : " Not Found");
        String page =
                "<html>\n<head><title>" + title + "</title></head>\n<body>\n<h1>" + title + "</h1>\n</body>\n</html>\n";
        return new Reply(status, status == 200 ? "" : page, 0, true);
    }

    /** The line for the access log, still without its time. A client cannot put a placeholder in it. */
    static String accessLine(TaskView view, Behavior.Port port, Call call, Reply reply) {
        UnaryOperator<String> values = values(view, call);
        return port.accessLog()
                .with(name -> switch (name) {
                    case "status" -> String.valueOf(reply.status());
                    case "bytes" -> String.valueOf(reply.body().getBytes(UTF_8).length);
                    default -> values.apply(name).replace("{{", "%7B%7B");
                })
                .text();
    }

    private static UnaryOperator<String> values(TaskView view, Call call) {
        return name -> switch (name) {
            case "client" -> call.clientIp();
            case "method" -> call.method();
            case "path" -> call.path();
            case "agent" -> call.agent();
            default -> view.value(name);
        };
    }
}
