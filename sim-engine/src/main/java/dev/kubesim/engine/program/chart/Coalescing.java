package dev.kubesim.engine.program.chart;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.template.GoJson;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.GoPrinting;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Fills a user's values with a chart's defaults, and hands each subchart its part and the globals. It changes the maps
 * that it is given. A null of the user's removes the default, unless nulls are kept for a later pass.
 */
final class Coalescing {
    private static final String GLOBAL = "global";

    private final ChartHost host;
    private final TemplateBudget budget;

    Coalescing(ChartHost host, TemplateBudget budget) {
        this.host = host;
        this.budget = budget;
    }

    /** Returns the values. */
    GoMap withDefaults(Chart chart, GoMap values, boolean keepsNulls) {
        apply(chart, values, "", keepsNulls);
        return values;
    }

    private void apply(Chart chart, GoMap values, String prefix, boolean keepsNulls) {
        String path = joined(prefix, chart.name());
        Set<String> subcharts = new TreeSet<>(Lists.transform(chart.subcharts(), Chart::name));
        ((GoMap) GoJson.decode(chart.values(), budget)).entries().forEach((key, preset) -> {
            budget.charge(3 * values.nanosToFind(key));
            if (!values.has(key)) {
                if (keepsNulls || preset != NIL) {
                    values.put(key, keepsNulls ? preset : withoutNulls(preset));
                }
            } else if (values.get(key) == NIL && !keepsNulls) {
                values.entries().remove(key);
            } else if (values.get(key) instanceof GoMap given && preset instanceof GoMap defaults) {
                // A subchart's nulls have its own defaults still to remove.
                boolean keeps = keepsNulls || subcharts.contains(key);
                fill(given, keeps ? defaults : (GoMap) withoutNulls(defaults), joined(path, key), keeps);
            } else if (values.get(key) instanceof GoMap && preset != NIL) {
                warn("warning: skipped value for " + path + "." + key + ": Not a table.");
            }
        });
        for (Chart subchart : chart.subcharts()) {
            Object part = values.entries().computeIfAbsent(subchart.name(), name -> GoMap.empty());
            if (!(part instanceof GoMap inner)) {
                throw new BadInputException(
                        GoPrinting.printf("type mismatch on %s: %t", List.of(subchart.name(), part), budget));
            }
            passGlobals(values, inner, path);
            apply(subchart, inner, path, keepsNulls);
        }
    }

    private void passGlobals(GoMap parent, GoMap child, String path) {
        if (!(child.entries().getOrDefault(GLOBAL, GoMap.empty()) instanceof GoMap own)) {
            warn("warning: skipping globals because destination global is not a table.");
            return;
        }
        if (!(parent.entries().getOrDefault(GLOBAL, GoMap.empty()) instanceof GoMap inherited)) {
            warn("warning: skipping globals because source global is not a table.");
            return;
        }
        budget.allocateEntries(2 + inherited.size());
        inherited.entries().forEach((key, value) -> {
            budget.charge(3 * own.nanosToFind(key));
            if (value instanceof GoMap table && (!own.has(key) || own.get(key) instanceof GoMap)) {
                budget.allocateEntries(2 + table.size());
                GoMap copy = GoMap.empty();
                copy.entries().putAll(table.entries());
                if (own.get(key) instanceof GoMap under) {
                    fill(copy, under, joined(path, key), true);
                }
                own.put(key, copy);
            } else if (value instanceof GoMap) {
                warn("Conflict: cannot merge map onto non-map for " + GoStrings.quote(key) + ". Skipping.");
            } else if (own.get(key) instanceof GoMap) {
                warn("key " + key + " is table. Skipping");
            } else {
                own.put(key, value);
            }
        });
        child.put(GLOBAL, own);
    }

    /** Gives the first map what only the second has. */
    void fill(GoMap given, GoMap defaults, String path, boolean keepsNulls) {
        budget.charge(100L + path.length());
        for (String key : List.copyOf(defaults.entries().keySet())) {
            budget.charge(3 * given.nanosToFind(key) + defaults.nanosToFind(key));
            Object preset = defaults.get(key);
            Object value = given.get(key);
            if (!given.has(key)) {
                given.put(key, preset);
            } else if (value == NIL) {
                if (!keepsNulls && preset != NIL) {
                    given.entries().remove(key);
                }
            } else if (value instanceof GoMap inner && preset instanceof GoMap presets) {
                fill(inner, presets, joined(path, key), keepsNulls);
            } else if (preset instanceof GoMap) {
                warn("warning: cannot overwrite table with non table for " + joined(path, key) + " ("
                        + GoPrinting.text(preset, budget) + ")");
            } else if (value instanceof GoMap && preset != NIL) {
                warn("warning: destination for " + joined(path, key) + " is a table. Ignoring non-table value ("
                        + GoPrinting.text(preset, budget) + ")");
            }
        }
    }

    private static Object withoutNulls(Object value) {
        if (value instanceof GoMap map) {
            map.entries().values().removeIf(entry -> entry == NIL);
            map.entries().values().forEach(Coalescing::withoutNulls);
        }
        return value;
    }

    private static String joined(String prefix, String key) {
        return prefix.isEmpty() ? key : prefix + "." + key;
    }

    private void warn(String message) {
        HelmLog.log(host, "INFO", message);
    }
}
