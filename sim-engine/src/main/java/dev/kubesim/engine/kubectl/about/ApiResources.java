package dev.kubesim.engine.kubectl.about;

import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.Encoder;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.text.Columns;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** {@code kubectl api-resources}. */
public final class ApiResources implements Verb {
    private static final Flag GROUP = Flag.text("api-group", "Only those of this group.");
    private static final Flag NAMESPACED =
            Flag.bool("namespaced", "Only those that live in a namespace, or with =false only the others.");
    private static final Flag VERBS = Flag.list("verbs", "Only those that allow all these verbs.");
    private static final Flag CATEGORIES = Flag.list("categories", "Only those in all these categories.");
    private static final Flag SORT_BY = Flag.text("sort-by", "name or kind, instead of by group.");
    private static final Flag FORMAT = Flag.text("output,o", "wide, name, json or yaml.");
    private static final int NARROW_COLUMNS = 5;

    private static final CommandUsage USAGE = CommandUsage.of(
                    "api-resources", "", "List the types of object that the server has")
            .withExamples("--api-group=apps", "--namespaced=false -o name")
            .with(
                    GROUP,
                    NAMESPACED,
                    VERBS,
                    CATEGORIES,
                    SORT_BY,
                    FORMAT,
                    Flags.NO_HEADERS,
                    Flag.lacking("cached", "there is no cache"));

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        invocation.requireNoOperands();
        List<ApiResource> resources = invocation.discovery().preferred().stream()
                .filter(resource ->
                        !invocation.has(GROUP) || resource.kind().group().equals(invocation.text(GROUP)))
                .filter(resource ->
                        !invocation.has(NAMESPACED) || resource.kind().isNamespaced() == invocation.isOn(NAMESPACED))
                .filter(resource -> resource.verbs().containsAll(invocation.list(VERBS))
                        && resource.categories().containsAll(invocation.list(CATEGORIES)))
                .sorted(order(invocation.text(SORT_BY))
                        .thenComparing(resource -> resource.kind().plural()))
                .toList();
        String format = invocation.text(FORMAT);
        invocation
                .context()
                .stdout()
                .print(
                        switch (format) {
                            case "", "wide" ->
                                table(resources, format.equals("wide"), !invocation.isOn(Flags.NO_HEADERS));
                            case "name" ->
                                resources.stream()
                                        .map(resource -> resource.kind().resource() + "\n")
                                        .collect(Collectors.joining());
                            case "json" -> Encoder.indented(asList(resources), "    ") + "\n";
                            case "yaml" -> YamlText.write(asList(resources));
                            default ->
                                throw new BadInputException("unable to match a printer suitable for the output format "
                                        + GoStrings.quote(format) + ", allowed formats are: json,name,wide,yaml");
                        });
        return invocation.done();
    }

    private static Comparator<ApiResource> order(String sortBy) {
        return switch (sortBy) {
            case "" -> Comparator.comparing(resource -> resource.kind().group());
            case "name" -> Comparator.comparing(resource -> resource.kind().plural());
            case "kind" -> Comparator.comparing(resource -> resource.kind().name());
            default -> throw new BadInputException("--sort-by accepts only name or kind");
        };
    }

    private static String table(List<ApiResource> resources, boolean wide, boolean withHeader) {
        List<List<String>> rows = new ArrayList<>();
        if (withHeader) {
            rows.add(List.of("NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND", "VERBS", "CATEGORIES"));
        }
        for (ApiResource resource : resources) {
            Kind<?> kind = resource.kind();
            rows.add(List.of(
                    kind.plural(),
                    String.join(",", resource.shortNames()),
                    kind.apiVersion(),
                    String.valueOf(kind.isNamespaced()),
                    kind.name(),
                    String.join(",", resource.verbs()),
                    String.join(",", resource.categories())));
        }
        return Columns.align(
                wide
                        ? rows
                        : rows.stream()
                                .map(row -> row.subList(0, NARROW_COLUMNS))
                                .toList());
    }

    private static JsonObject asList(List<ApiResource> resources) {
        return JsonObject.of(
                "apiVersion",
                "v1",
                "kind",
                "APIResourceList",
                "groupVersion",
                "",
                "resources",
                resources.stream()
                        .map(resource -> resource.entry()
                                .without("storageVersionHash")
                                .withUnlessEmpty("group", resource.kind().group())
                                .with("version", resource.kind().version()))
                        .toList());
    }
}
