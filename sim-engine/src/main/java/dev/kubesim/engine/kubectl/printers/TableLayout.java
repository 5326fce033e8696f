package dev.kubesim.engine.kubectl.printers;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Timestamps;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns the server's Table into rows of text.
 *
 * @param kindPrefix what goes before each name, such as "pod/"
 */
public record TableLayout(
        boolean wide, boolean withNamespace, String kindPrefix, List<String> labelColumns, boolean showsLabels) {
    private static final CharMatcher LINE_BREAK = CharMatcher.anyOf("\f\n\r");

    /** A Table of names and ages, for objects that the server did not put in one. */
    public static JsonObject plainTable(List<JsonObject> objects, long now) {
        return JsonObject.of(
                "kind", "Table",
                "columnDefinitions",
                        List.of(JsonObject.of("name", "Name", "format", "name"), JsonObject.of("name", "Age")),
                "rows",
                        objects.stream()
                                .map(Resource::new)
                                .map(object -> JsonObject.of(
                                        "object",
                                        object,
                                        "cells",
                                        List.of(
                                                object.name(),
                                                object.metadata().has("creationTimestamp")
                                                        ? Timestamps.humanDuration(now - object.createdAtMillis())
                                                        : "<unknown>")))
                                .toList());
    }

    public List<String> header(List<JsonObject> columns) {
        List<String> header = new ArrayList<>(withNamespace ? List.of("NAMESPACE") : List.of());
        columns.stream().filter(this::shows).forEach(column -> header.add(column.string("name")));
        labelColumns.forEach(label -> header.add(label.substring(label.lastIndexOf('/') + 1)));
        if (showsLabels) {
            header.add("LABELS");
        }
        return header.stream().map(Ascii::toUpperCase).toList();
    }

    public List<String> row(List<JsonObject> columns, JsonObject row) {
        Resource object = new Resource(row.object("object"));
        List<String> cells = new ArrayList<>(withNamespace ? List.of(object.namespace()) : List.of());
        JsonArray values = row.array("cells");
        for (int index = 0; index < Math.min(columns.size(), values.size()); index++) {
            if (shows(columns.get(index))) {
                String prefix = columns.get(index).string("format").equals("name") ? kindPrefix : "";
                cells.add(prefix + text(values.get(index)));
            }
        }
        labelColumns.forEach(label -> cells.add(object.labels().string(label)));
        if (showsLabels) {
            cells.add(
                    object.labels().isEmpty()
                            ? "<none>"
                            : Joiner.on(',')
                                    .withKeyValueSeparator('=')
                                    .join(Maps.transformValues(object.labels().toMap(), Json::asText)));
        }
        return cells;
    }

    private boolean shows(JsonObject column) {
        return wide || column.integer("priority") == 0;
    }

    /** A cell stays on its line, and cannot steer the terminal. */
    public static String text(Json cell) {
        String text = cell.isNull() ? "" : GoValues.format(cell);
        int lineBreak = LINE_BREAK.indexIn(text);
        return (lineBreak < 0 ? text : text.substring(0, lineBreak) + "...").replace("\033", "^[");
    }
}
