package dev.kubesim.engine.apiserver.tables;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.function.Function;

/** The columns of one kind's Table. */
public final class TablePrinter {
    /** Works out one cell: a string, a number or a boolean. */
    @FunctionalInterface
    interface Cell {
        Object of(Resource object, long nowMillis);
    }

    private final List<JsonObject> definitions;
    private final List<Cell> cells;

    private TablePrinter(List<JsonObject> definitions, List<Cell> cells) {
        this.definitions = definitions;
        this.cells = cells;
    }

    static TablePrinter empty() {
        return new TablePrinter(List.of(), List.of());
    }

    static TablePrinter named() {
        return empty().text("Name", Resource::name);
    }

    public List<JsonObject> columnDefinitions() {
        return definitions;
    }

    public JsonArray cells(JsonObject object, long nowMillis) {
        Resource resource = new Resource(object);
        return JsonArray.copyOf(Lists.transform(cells, cell -> cell.of(resource, nowMillis)));
    }

    TablePrinter text(String name, Function<Resource, Object> cell) {
        return typed(name, "string", cell);
    }

    TablePrinter typed(String name, String type, Function<Resource, Object> cell) {
        return column(name, type, 0, (object, now) -> cell.apply(object));
    }

    TablePrinter timed(String name, Cell cell) {
        return column(name, "string", 0, cell);
    }

    /** A column that only {@code -o wide} shows. */
    TablePrinter wide(String name, Function<Resource, Object> cell) {
        return column(name, "string", 1, (object, now) -> cell.apply(object));
    }

    TablePrinter age() {
        return timed("Age", (object, now) -> Cells.since(object.metadata(), "creationTimestamp", now));
    }

    TablePrinter column(String name, String type, int priority, Cell cell) {
        JsonObject definition = JsonObject.of(
                "name",
                name,
                "type",
                type,
                "format",
                name.equals("Name") ? "name" : "",
                "description",
                "",
                "priority",
                priority);
        return new TablePrinter(
                ImmutableList.<JsonObject>builder()
                        .addAll(definitions)
                        .add(definition)
                        .build(),
                ImmutableList.<Cell>builder().addAll(cells).add(cell).build());
    }
}
