package dev.kubesim.engine.chaos;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.selection.LabelSelectors;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/** What a fault is aimed at: {@code {node}}, {@code {pod, container?, namespace?}} or {@code {selector, namespace?, count?, percent?}}. */
record Target(JsonObject json) {
    private static final List<Parameter> FIELDS = List.of(
            text("node"),
            text("pod"),
            text("container"),
            text("namespace"),
            text("selector"),
            Parameter.integer("count", "", 0, 1, 1_000_000),
            Parameter.number("percent", "", 0, 0.001, 100));

    private static Parameter text(String name) {
        return Parameter.text(name, "", "", List.of());
    }

    void check(Definition definition, String field) {
        // A selector may also be a map of labels.
        Parameter.checkAll(
                FIELDS, json.get("selector") instanceof JsonObject ? json.without("selector") : json, field + ".");
        List<String> named =
                Stream.of("node", "pod", "selector").filter(json::has).toList();
        if (named.size() > 1 || !definition.targets().containsAll(named)) {
            throw new BadInputException(field + ": " + definition.type() + " takes one of "
                    + String.join(", ", definition.targets()) + ", not " + String.join(" and ", named));
        }
        refuseUnless(
                "container",
                definition.aim() == Definition.Aim.CONTAINERS,
                field,
                definition.type() + " does not act on one container");
        refuseUnless("namespace", definition.aim() != Definition.Aim.NODE, field, "a node has no namespace");
        refuseUnless(
                "count",
                json.has("selector") && !json.has("percent"),
                field,
                "goes with a selector, and without percent");
        refuseUnless("percent", json.has("selector"), field, "goes with a selector");
        try {
            selector();
        } catch (BadInputException | ApiException refusal) {
            throw new BadInputException(field + ".selector: " + refusal.getMessage(), refusal);
        }
    }

    private void refuseUnless(String name, boolean allowed, String field, String why) {
        if (json.has(name) && !allowed) {
            throw new BadInputException(field + "." + name + ": " + why);
        }
    }

    String node() {
        return json.string("node");
    }

    String pod() {
        return json.string("pod");
    }

    String container() {
        return json.string("container");
    }

    String namespace() {
        return json.string("namespace", "default");
    }

    boolean hasSelector() {
        return json.has("selector");
    }

    /** Whether it takes only some of the Pods that it selects. */
    boolean isSample() {
        return json.has("count") || json.has("percent");
    }

    LabelSelector selector() {
        return json.get("selector") instanceof JsonObject labels
                ? LabelSelector.fromLabels(labels)
                : LabelSelectors.parse(json.string("selector"));
    }

    /** How many of the Pods that match. A percentage rounds up, and with no target it is one. */
    int howManyOf(int matching) {
        if (json.get("percent") instanceof JsonNumber percent) {
            return (int) Math.ceil(matching * percent.doubleValue() / 100);
        }
        return Math.min(matching, json.integer("count", hasSelector() || json.has("node") ? matching : 1));
    }
}
