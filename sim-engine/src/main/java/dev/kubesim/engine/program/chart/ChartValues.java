package dev.kubesim.engine.program.chart;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.template.GoJson;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.GoTypes;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What values decide before anything is rendered: which subcharts there are, and what they pass up. */
public final class ChartValues {
    /** The most text and values that one step may build. */
    private static final long MAX_BYTES = 64L * 1024 * 1024;

    private final ChartHost host;
    private final TemplateBudget budget;
    private final Coalescing coalescing;

    private ChartValues(ChartHost host) {
        this.host = host;
        this.budget = budget(host);
        this.coalescing = new Coalescing(host, budget);
    }

    static TemplateBudget budget(Work work) {
        return new TemplateBudget(work, MAX_BYTES);
    }

    /** The chart with its subcharts under their aliases, without those that are switched off, and with what it imports. */
    public static Chart enable(Chart chart, UserValues values, ChartHost host) {
        ChartValues work = new ChartValues(host);
        return work.withImports(work.withEnabled(chart, values.toGo(work.budget), ""));
    }

    /** The values that templates get. */
    public static JsonObject coalesce(Chart chart, UserValues values, ChartHost host) {
        ChartValues work = new ChartValues(host);
        return GoJson.encode(work.coalescing.withDefaults(chart, values.toGo(work.budget), false), work.budget)
                .asObject();
    }

    /** @param path where this chart's values lie in the top chart's, with a dot at its end */
    private Chart withEnabled(Chart chart, GoMap given, String path) {
        List<ChartDependency> dependencies = chart.metadata().dependencies();
        if (dependencies.isEmpty()) {
            return chart;
        }
        Chart aliased = chart.withSubcharts(aliased(chart.subcharts(), dependencies));
        GoMap values = coalescing.withDefaults(aliased, (GoMap) GoTypes.deepCopy(given, budget), false);
        List<ChartDependency> enabled = new ArrayList<>();
        Set<String> disabled = new TreeSet<>();
        for (ChartDependency dependency : dependencies) {
            if (isEnabled(dependency, values, path)) {
                enabled.add(new ChartDependency(
                        dependency.json().with("name", dependency.aliasOrName()).with("enabled", true)));
            } else {
                disabled.add(dependency.aliasOrName());
            }
        }
        return chart.withMetadata(chart.metadata().withDependencies(enabled))
                .withSubcharts(aliased.subcharts().stream()
                        .filter(subchart -> !disabled.contains(subchart.name()))
                        .map(subchart -> withEnabled(subchart, values, path + subchart.name() + "."))
                        .toList());
    }

    /** Those that no dependency asks for come first. One that several ask for is there once for each. */
    private List<Chart> aliased(List<Chart> subcharts, List<ChartDependency> dependencies) {
        budget.charge(dependencies.size() * (30_000 + 200L * subcharts.size()));
        List<Chart> all = new ArrayList<>(subcharts);
        all.removeIf(subchart -> dependencies.stream().anyMatch(dependency -> dependency.isMetBy(subchart)));
        for (ChartDependency dependency : dependencies) {
            subcharts.stream()
                    .filter(dependency::isMetBy)
                    .findFirst()
                    .ifPresent(subchart -> all.add(subchart.withMetadata(
                            new ChartMetadata(subchart.metadata().json().with("name", dependency.aliasOrName())))));
        }
        return all;
    }

    /** The first condition that is a boolean decides. Otherwise it is off only if a tag is false and none is true. */
    private boolean isEnabled(ChartDependency dependency, GoMap values, String path) {
        Set<Boolean> tags = new TreeSet<>();
        for (String tag : dependency.tags()) {
            budget.charge(200);
            if (values.get("tags") instanceof GoMap given && given.has(tag)) {
                asBoolean(given.get(tag), "tag", tag, dependency).ifPresent(tags::add);
            }
        }
        for (String condition :
                Splitter.on(',').omitEmptyStrings().split(dependency.condition().strip())) {
            Optional<Boolean> verdict = find(values, path + condition, budget)
                    .filter(value -> !(value instanceof GoMap))
                    .flatMap(value -> asBoolean(value, "path", condition, dependency));
            if (verdict.isPresent()) {
                return verdict.get();
            }
        }
        return tags.isEmpty() || tags.contains(true);
    }

    private Optional<Boolean> asBoolean(Object value, String sort, String name, ChartDependency dependency) {
        if (value instanceof Boolean flag) {
            return Optional.of(flag);
        }
        HelmLog.log(host, "WARN", "returned non-bool value", sort, name, "chart", dependency.aliasOrName());
        return Optional.empty();
    }

    /** What lies at a path with dots. */
    static Optional<Object> find(GoMap values, String path, Work work) {
        work.charge(200 + 50L * path.length());
        Object value = values;
        for (String key : Splitter.on('.').split(path)) {
            if (!(value instanceof GoMap map) || !map.has(key)) {
                return Optional.empty();
            }
            value = map.get(key);
        }
        return Optional.of(value);
    }

    /** The map at a path with dots. */
    static GoMap table(GoMap values, String path, Work work) {
        work.charge(200 + 50L * path.length());
        GoMap table = values;
        for (String key : Splitter.on('.').split(path)) {
            if (!(table.get(key) instanceof GoMap inner)) {
                throw new BadInputException(GoStrings.quote(key) + " is not a table");
            }
            table = inner;
        }
        return table;
    }

    /** A chart's own values win over what it imports. Afterwards they hold its subcharts' defaults too. */
    private Chart withImports(Chart given) {
        Chart chart = given.withSubcharts(
                given.subcharts().stream().map(this::withImports).toList());
        if (chart.metadata().dependencies().isEmpty()) {
            return chart;
        }
        GoMap values = coalescing.withDefaults(chart, GoMap.empty(), true);
        GoMap imported = GoMap.empty();
        List<ChartDependency> spelledOut = new ArrayList<>();
        for (ChartDependency dependency : chart.metadata().dependencies()) {
            List<JsonObject> imports = dependency.importValues().stream()
                    .map(entry -> entry instanceof JsonObject pair
                            ? JsonObject.of(
                                    "child",
                                    GoValues.format(pair.get("child")),
                                    "parent",
                                    GoValues.format(pair.get("parent")))
                            : JsonObject.of("child", "exports." + entry.asText(), "parent", "."))
                    .toList();
            imports.forEach(entry -> importTable(values, dependency, entry, imported));
            spelledOut.add(new ChartDependency(dependency.json().withUnlessEmpty("import-values", imports)));
        }
        coalescing.fill(values, imported, "", true);
        return chart.withMetadata(chart.metadata().withDependencies(spelledOut))
                .withValues(GoJson.encode(values, budget).asObject());
    }

    private void importTable(GoMap values, ChartDependency dependency, JsonObject entry, GoMap imported) {
        String parent = entry.string("parent");
        GoMap table;
        try {
            table = table(values, dependency.name() + "." + entry.string("child"), budget);
        } catch (BadInputException missing) {
            String error = String.valueOf(missing.getMessage());
            if (parent.equals(".") && entry.string("child").startsWith("exports.")) {
                HelmLog.log(host, "WARN", "ImportValues missing table", "error", error);
            } else {
                HelmLog.log(
                        host,
                        "WARN",
                        "ImportValues missing table from chart",
                        "chart",
                        dependency.name(),
                        "error",
                        error);
            }
            return;
        }
        for (String key : parent.equals(".")
                ? List.<String>of()
                : Lists.reverse(Splitter.on('.').splitToList(parent))) {
            table = GoMap.empty().put(key, table);
        }
        coalescing.fill(imported, (GoMap) GoTypes.deepCopy(table, budget), "", true);
    }
}
