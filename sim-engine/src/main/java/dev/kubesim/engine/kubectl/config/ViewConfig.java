package dev.kubesim.engine.kubectl.config;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.kubectl.client.Kubeconfig;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** {@code kubectl config view}. */
final class ViewConfig extends ConfigVerb {
    private static final Flag MINIFY = Flag.bool("minify", "Show only what the context in use needs.");
    private static final Flag RAW = Flag.bool("raw", "Show tokens and keys as they are.");
    private static final Flag FLATTEN =
            Flag.bool("flatten", "Give a configuration that stands alone, with its tokens and keys.");

    /** The order in which kubectl writes these keys as JSON, wherever they stand. */
    private static final List<String> KEY_ORDER = List.of(
            "kind",
            "apiVersion",
            "clusters",
            "users",
            "contexts",
            "current-context",
            "name",
            "server",
            "cluster",
            "user");

    ViewConfig() {
        super(
                CommandUsage.of("view", "", "Show the configuration")
                        .withExamples("--minify -o jsonpath='{..namespace}'")
                        .with(
                                ObjectPrinter.OUTPUT.byDefault("yaml"),
                                ObjectPrinter.TEMPLATE,
                                ObjectPrinter.ALLOW_MISSING,
                                MINIFY,
                                RAW,
                                FLATTEN,
                                Flag.lacking("merge", "name one file with --kubeconfig to see it alone")),
                "");
    }

    @Override
    Kubeconfig apply(Invocation invocation, Kubeconfig config) {
        invocation.requireNoOperands();
        Kubeconfig shown = invocation.isOn(MINIFY)
                ? minified(
                        config,
                        invocation.has(GlobalFlags.CONTEXT)
                                ? invocation.text(GlobalFlags.CONTEXT)
                                : config.currentContext())
                : config;
        if (!invocation.isOn(RAW) && !invocation.isOn(FLATTEN)) {
            for (String section : List.of("cluster", "user")) {
                shown = shown.withSection(
                        section,
                        shown.section(section)
                                .mapValues((_name, entry) -> entry.asObject().mapValues(ViewConfig::redacted)));
            }
        }
        if (invocation.printer().format().equals("json")) {
            invocation.println(json(shown.json(), ""));
        } else {
            invocation.report(shown.json(), "");
        }
        return config;
    }

    private static Kubeconfig minified(Kubeconfig config, String name) {
        if (!config.section("context").has(name)) {
            throw new BadInputException(
                    name.isEmpty() ? "current-context must exist in order to minify" : "cannot locate context " + name);
        }
        JsonObject context = config.section("context").object(name);
        Kubeconfig minified = Kubeconfig.EMPTY.withCurrentContext(name).with("context", name, context);
        for (String section : List.of("cluster", "user")) {
            minified = minified.with(
                    section, context.string(section), config.section(section).object(context.string(section)));
        }
        return minified;
    }

    private static Json redacted(String field, Json value) {
        return field.endsWith("-data")
                ? Json.of("DATA+OMITTED")
                : field.equals("token") || field.equals("password") ? Json.of("REDACTED") : value;
    }

    private static String json(Json value, String indent) {
        String inner = indent + "    ";
        if (!value.asArray().isEmpty()) {
            return value.asArray().items().stream()
                    .map(item -> inner + json(item, inner))
                    .collect(Collectors.joining(",\n", "[\n", "\n" + indent + "]"));
        }
        return value.asObject().isEmpty()
                ? value.toString()
                : value.asObject().keys().stream()
                        .sorted(Comparator.comparingInt(
                                key -> KEY_ORDER.contains(key) ? KEY_ORDER.indexOf(key) : KEY_ORDER.size()))
                        .map(key -> inner + Json.of(key) + ": "
                                + json(value.asObject().get(key), inner))
                        .collect(Collectors.joining(",\n", "{\n", "\n" + indent + "}"));
    }
}
