package dev.kubesim.engine.program.behavior;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.image.Behavior;
import dev.kubesim.engine.node.image.Registry;
import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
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
final class Setup {
    private static final int MAX_CONFIGURATION_LENGTH = 256 * 1024;
    private static final int MAX_CONFIGURED_ROUTES = 100;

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

    private Setup() {}

    /** Reads the arguments and the configuration, as a server also does on SIGHUP. */
    static void load(Instance instance, Registry registry) {
        Context context = instance.context().process();
        Progress progress = instance.progress();
        Behavior behavior = instance.behavior();
        String configuration = readConfiguration(context.files(), behavior.configuration());
        String arguments = String.join(" ", context.arguments());
        Work work = registry.searchesOf(instance.context().image());
        behavior.parameters()
                .forEach((name, parameter) -> progress.parameters = progress.parameters.with(
                        name,
                        firstGroup(parameter.argument(), arguments, work)
                                .or(() -> Optional.ofNullable(Strings.emptyToNull(
                                        context.environment().get(parameter.variable()))))
                                .or(() -> firstGroup(parameter.configured(), configuration, work))
                                .orElseGet(() -> instance.expand(parameter.otherwise()))));
        progress.routes = configuredRoutes(behavior, configuration, work);
    }

    /** If one of its ports is taken, it keeps those that it had. */
    static Optional<Complaint> claimResources(Instance instance) {
        ProgramContext context = instance.context();
        Behavior.Use use = instance.behavior().use();
        Binding[] bindings =
                instance.behavior().ports().stream().map(instance::bind).toArray(Binding[]::new);
        for (Binding binding : bindings) {
            if (context.isTaken(binding.port())) {
                return Optional.of(new Complaint(context.process().name() + ": bind: Address already in use\n", 1));
            }
        }
        context.listen(bindings);
        context.use(new ProgramContext.Use(
                instance.amount(use.cpu()).millis(),
                instance.amount(use.memory()).value(),
                instance.amount(use.leakPerSecond()).value(),
                use.cpuMillisPerRequest()));
        return Optional.empty();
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

    static Optional<Complaint> checkNeeds(Instance instance) {
        Context context = instance.context().process();
        for (Behavior.Need need : instance.behavior().needs()) {
            Optional<String> error = unmet(context, instance, need);
            if (error.isPresent()) {
                String errno = error.get().equals(FileException.Reason.READ_ONLY.text()) ? "30" : "13";
                UnaryOperator<String> values = name -> switch (name) {
                    case "error" -> error.get();
                    case "errno" -> errno;
                    default -> instance.value(name);
                };
                return Optional.of(new Complaint(need.message().expand(values, context.now()), need.exitCode()));
            }
        }
        return Optional.empty();
    }

    private static Optional<String> unmet(Context context, Instance instance, Behavior.Need need) {
        if (!need.anyVariable().isEmpty()
                && need.anyVariable().stream()
                        .allMatch(name ->
                                Strings.isNullOrEmpty(context.environment().get(name)))) {
            return Optional.of("not set");
        } else if (!need.file().isEmpty() && !context.files().exists(instance.path(need.file()))) {
            return Optional.of(FileException.Reason.NOT_FOUND.text());
        }
        Optional<String> unwritable = need.writable().isEmpty()
                ? Optional.empty()
                : whyUnwritable(context, instance, instance.path(need.writable()));
        return unwritable.or(
                () -> need.reachable().isEmpty() ? Optional.empty() : instance.whyUnreachable(need.reachable()));
    }

    /** A folder that is not there yet would be made in the nearest one that is. */
    private static Optional<String> whyUnwritable(Context context, Instance instance, String folder) {
        FileAccess asRoot = instance.context().filesAsRoot();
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
