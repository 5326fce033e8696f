package dev.kubesim.engine.insight;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** One object for a page that follows it: whether it still exists, how it stands, and what kubectl says of it. */
public final class Inspection {
    private static final int LOG_LINES = 200;
    private static final int MAX_OUTPUT = 256 << 10;

    private Inspection() {}

    /**
     * @param view "describe", "yaml" or "logs"; "" for no output
     * @param shell gives what a command prints
     */
    public static JsonObject of(
            String object, String namespace, String view, Sources sources, UnaryOperator<String> shell) {
        Named named = Named.parse(object, namespace, sources);
        Kind<Resource> kind = named.kinds().stream()
                .findFirst()
                .orElseThrow(() ->
                        new BadInputException("object: must be KIND/NAME, such as pod/web-0, not \"" + object + "\""));
        Optional<String> command = command(view, object, kind.isNamespaced() ? named.namespace() : "");
        Optional<Resource> found = sources.store().find(kind, named.keyAs(kind));
        if (found.isEmpty()) {
            return JsonObject.of("exists", false);
        }
        return JsonObject.of("exists", true, "terminating", found.get().isTerminating())
                .withAll(summary(found.get(), sources))
                .with("command", command.orElse(null))
                .with(
                        "output",
                        command.map(shell)
                                .map(output -> Texts.truncate(output, MAX_OUTPUT, "\nkubesim: the rest is left out\n"))
                                .orElse(null));
    }

    private static Optional<String> command(String view, String object, String namespace) {
        String name =
                Quotes.singleIfNeeded(object) + (namespace.isEmpty() ? "" : " -n " + Quotes.singleIfNeeded(namespace));
        return switch (view) {
            case "" -> Optional.empty();
            case "describe" -> Optional.of("kubectl describe " + name);
            case "yaml" -> Optional.of("kubectl get " + name + " -o yaml");
            case "logs" -> Optional.of("kubectl logs " + name + " --all-containers --tail=" + LOG_LINES);
            default -> throw new BadInputException("view: must be describe, yaml or logs, not \"" + view + "\"");
        };
    }

    /** As the overview has it, which may have left it out. */
    private static JsonObject summary(Resource object, Sources sources) {
        if (isA(Kinds.POD, object)) {
            return JsonObject.of("pod", PodOverview.of(new Pod(object.json()), sources));
        }
        return Workloads.KINDS.stream().anyMatch(kind -> isA(kind, object))
                ? JsonObject.of("workload", Workloads.toJson(object))
                : JsonObject.EMPTY;
    }

    private static boolean isA(Kind<?> kind, Resource object) {
        return kind.name().equals(object.kind()) && kind.apiVersion().equals(object.apiVersion());
    }
}
