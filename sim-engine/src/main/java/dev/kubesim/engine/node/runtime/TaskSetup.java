package dev.kubesim.engine.node.runtime;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.image.Behavior;
import dev.kubesim.engine.node.image.Catalogue;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Memo;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a program does as it starts: it reads its arguments and configuration, and checks what it needs. */
final class TaskSetup {
    private static final int MAX_CONFIGURATION_LENGTH = 256 * 1024;
    private static final int MAX_CONFIGURED_ROUTES = 100;
    private static final int HIGHEST_PORT = 65_535;
    private static final int MAX_REMEMBERED_LENGTH = 8192;

    /** Every replica searches the same arguments and configuration. */
    private static final Memo<Search, Optional<String>> SEARCHES =
            new Memo<>(251, Search::firstGroup, (search, group) -> search.text().length() <= MAX_REMEMBERED_LENGTH);

    private static final Memo<Search, JsonArray> ROUTES = new Memo<>(
            61,
            search -> findRoutes(search.pattern().matcher(search.text())),
            (search, routes) -> search.text().length() <= MAX_REMEMBERED_LENGTH);

    /** Why it will not start. */
    record Complaint(String message, int exitCode) {}

    private record Search(com.google.re2j.Pattern pattern, String text) {
        Optional<String> firstGroup() {
            var matcher = pattern.matcher(text);
            return matcher.find() ? Optional.ofNullable(matcher.group(1)) : Optional.empty();
        }
    }

    private TaskSetup() {}

    static void configure(Context context, TaskView view) {
        Task task = view.task();
        task.pid = context.id().pid();
        task.directory = context.directory();
        task.startedAtMillis = context.now();
        load(context, view);
        task.readyAtMillis = view.timeAfter(context.now(), view.behavior().startSeconds());
    }

    /** Reads the arguments and the configuration, as a server also does on SIGHUP. */
    static void load(Context context, TaskView view) {
        Task task = view.task();
        Behavior behavior = view.behavior();
        String configuration = readConfiguration(context.files(), behavior.configuration());
        String arguments = String.join(" ", context.arguments());
        Work work =
                view.inventory().registry.searchesOf(view.inventory().registry.get(view.run().image));
        behavior.parameters()
                .forEach((name, parameter) -> task.parameters = task.parameters.with(
                        name,
                        firstGroup(parameter.argument(), arguments, work)
                                .or(() -> Optional.ofNullable(Strings.emptyToNull(
                                        context.environment().get(parameter.variable()))))
                                .or(() -> firstGroup(parameter.configured(), configuration, work))
                                .orElseGet(() -> view.expand(parameter.otherwise()))));
        task.routes = configuredRoutes(behavior, configuration, work);
        task.cpuMillis = view.amount(behavior.use().cpu()).millis();
        task.memoryBytes = view.amount(behavior.use().memory()).value();
        task.leakBytesPerSecond = view.amount(behavior.use().leakPerSecond()).value();
        task.cpuMillisPerRequest = behavior.use().cpuMillisPerRequest();
        task.bindings = behavior.ports().stream().map(port -> bind(view, port)).toList();
    }

    /** It goes by the number and not the position, since the catalogue may have changed since the task began. */
    static Behavior.Port portBehind(TaskView view, Task.Binding binding) {
        List<Behavior.Port> ports = view.behavior().ports();
        for (Behavior.Port port : ports) {
            if (ports.size() == 1 || bind(view, port).equals(binding)) {
                return port;
            }
        }
        return Catalogue.builtIn().withdrawnBehavior().ports().get(0);
    }

    private static Task.Binding bind(TaskView view, Behavior.Port port) {
        String text = view.expand(port.number());
        Integer number = Ints.tryParse(text);
        String address = view.expand(port.address());
        int bound = number == null || number < 0 || number > HIGHEST_PORT ? 0 : number;
        return new Task.Binding(text.equals("*") ? Task.Binding.EVERY_PORT : bound, Ports.isLoopback(address));
    }

    private static Optional<String> firstGroup(com.google.re2j.@Nullable Pattern pattern, String text, Work work) {
        if (pattern == null) {
            return Optional.empty();
        }
        work.charge(Regexes.nanosToSearch(pattern, text));
        return SEARCHES.apply(new Search(pattern, text));
    }

    private static String readConfiguration(FileAccess files, List<String> paths) {
        StringBuilder text = new StringBuilder();
        for (String path : paths) {
            List<String> names = files.isDirectory(path) && files.permits(path, Inode.READ)
                    ? Lists.transform(files.list(path), name -> FilePaths.join(path, name))
                    : List.of(path);
            for (String name : names) {
                if (text.length() < MAX_CONFIGURATION_LENGTH) {
                    files.find(name)
                            .filter(Inode::isRegular)
                            .ifPresent(
                                    file -> text.append(file.content().text()).append('\n'));
                }
            }
        }
        return Texts.truncate(text.toString(), MAX_CONFIGURATION_LENGTH, "");
    }

    private static JsonArray configuredRoutes(Behavior behavior, String configuration, Work work) {
        var pattern = behavior.configuredRoutes();
        if (pattern != null && work != Work.UNCOUNTED) {
            return findRoutes(Regexes.matcher(pattern, configuration, work));
        }
        return pattern == null ? JsonArray.EMPTY : ROUTES.apply(new Search(pattern, configuration));
    }

    /** The body is whichever of the groups after the status took part, so that it may be quoted in several ways. */
    private static JsonArray findRoutes(com.google.re2j.Matcher found) {
        List<JsonObject> routes = new ArrayList<>();

        while (routes.size() < MAX_CONFIGURED_ROUTES && found.find()) {
            String body = IntStream.rangeClosed(3, found.groupCount())
                    .mapToObj(found::group)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse("");
            routes.add(JsonObject.of(
                    "path", Strings.nullToEmpty(found.group(1)),
                    "status", Objects.requireNonNullElse(Ints.tryParse(Strings.nullToEmpty(found.group(2))), 200),
                    "body", body.replace("\\n", "\n")));
        }
        routes.sort(Comparator.comparingInt(route -> -route.string("path").length()));
        return JsonArray.copyOf(routes);
    }

    static Optional<Complaint> check(Context context, TaskView view, Ports ports) {
        for (Behavior.Need need : view.behavior().needs()) {
            Optional<String> error = unmet(context, view, need, ports);
            if (error.isPresent()) {
                String errno = error.get().equals(FileException.Reason.READ_ONLY.text()) ? "30" : "13";
                UnaryOperator<String> values = name -> switch (name) {
                    case "error" -> error.get();
                    case "errno" -> errno;
                    default -> view.value(name);
                };
                return Optional.of(new Complaint(need.message().expand(values, context.now()), need.exitCode()));
            }
        }
        Sandbox sandbox = view.inventory().sandboxOf(view.run());
        return view.task().bindings.stream()
                .filter(binding -> binding.port() > 0 && ports.isTaken(sandbox, binding.port()))
                .findFirst()
                .map(binding -> new Complaint(
                        context.name() + ": bind() to 0.0.0.0:" + binding.port()
                                + " failed (98: Address already in use)\n",
                        1));
    }

    private static Optional<String> unmet(Context context, TaskView view, Behavior.Need need, Ports ports) {
        if (!need.anyVariable().isEmpty()
                && need.anyVariable().stream()
                        .allMatch(name ->
                                Strings.isNullOrEmpty(context.environment().get(name)))) {
            return Optional.of("not set");
        } else if (!need.file().isEmpty() && !context.files().exists(view.path(need.file()))) {
            return Optional.of(FileException.Reason.NOT_FOUND.text());
        }
        Optional<String> unwritable =
                need.writable().isEmpty() ? Optional.empty() : whyUnwritable(context, view, view.path(need.writable()));
        return unwritable.or(() -> need.reachable().isEmpty()
                ? Optional.empty()
                : ports.whyUnreachable(view.inventory().sandboxOf(view.run()), view.expand(need.reachable())));
    }

    /** A folder that is not there yet would be made in the nearest one that is. */
    private static Optional<String> whyUnwritable(Context context, TaskView view, String folder) {
        FileAccess asRoot = view.inventory().userlands.files(context.userland(), User.ROOT);
        String existing = folder;
        while (!asRoot.exists(existing)) {
            existing = FilePaths.parent(existing);
        }
        if (!asRoot.permits(existing, Inode.WRITE)) {
            return Optional.of(FileException.Reason.READ_ONLY.text());
        }
        return context.files().permits(existing, Inode.WRITE)
                ? Optional.empty()
                : Optional.of(FileException.Reason.PERMISSION_DENIED.text());
    }
}
