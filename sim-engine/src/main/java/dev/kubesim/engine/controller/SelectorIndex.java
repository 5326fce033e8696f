package dev.kubesim.engine.controller;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.kernel.WorkMeter;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/** Finds the objects of one kind whose selectors match some labels, without trying them all. Derived from the store. */
public final class SelectorIndex<T extends KubeObject> {
    private final Function<T, LabelSelector> selectorOf;
    private final WorkMeter meter;

    /** Each selector is filed under one label that it demands, or under its namespace alone if it demands none. */
    private final Map<String, Map<ObjectKey, LabelSelector>> selectors = new LinkedHashMap<>();

    public SelectorIndex(ApiServer server, Kind<T> kind, Function<T, LabelSelector> selectorOf) {
        this.selectorOf = selectorOf;
        this.meter = server.store().meter();
        server.store().list(kind).forEach(this::add);
        server.onChange(kind, change -> {
            if (change.changed(object -> object.get("spec"))) {
                Optional.ofNullable(change.before()).map(kind::view).ifPresent(this::remove);
                Optional.ofNullable(change.after()).map(kind::view).ifPresent(this::add);
            }
        });
    }

    public SortedSet<ObjectKey> selecting(KubeObject object) {
        SortedSet<ObjectKey> keys = new TreeSet<>();
        if (!selectors.isEmpty()) {
            collect(object.namespace(), object, keys);
            object.labels().forEach((key, value) -> collect(heading(object, key, value.asText()), object, keys));
        }
        return keys;
    }

    public boolean isEmpty() {
        return selectors.isEmpty();
    }

    private void collect(String heading, KubeObject object, Set<ObjectKey> keys) {
        selectors.getOrDefault(heading, ImmutableMap.of()).forEach((key, selector) -> {
            meter.note(300 + selector.nanosToMatch());
            if (selector.matches(object.labels())) {
                keys.add(key);
            }
        });
    }

    private void add(T object) {
        LabelSelector selector = selectorOf.apply(object);
        for (String heading : headings(object, selector)) {
            selectors.computeIfAbsent(heading, unused -> new LinkedHashMap<>()).put(object.key(), selector);
        }
    }

    private void remove(T object) {
        for (String heading : headings(object, selectorOf.apply(object))) {
            selectors.computeIfPresent(heading, (unused, filed) -> {
                filed.remove(object.key());
                return filed.isEmpty() ? null : filed;
            });
        }
    }

    private static List<String> headings(KubeObject object, LabelSelector selector) {
        if (selector.matchesNothing()) {
            return List.of();
        }
        return selector.requirements().stream()
                .filter(LabelSelector.Requirement::isPositive)
                .findFirst()
                .map(demand -> demand.values().stream()
                        .map(value -> heading(object, demand.key(), value))
                        .toList())
                .orElse(List.of(object.namespace()));
    }

    private static String heading(KubeObject object, String label, String value) {
        return object.namespace() + " " + label + "=" + value;
    }
}
