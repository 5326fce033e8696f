package dev.kubesim.engine.apiserver.custom;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonPath;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Timestamps;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The Table of a custom resource: its name, then its {@code additionalPrinterColumns} or else its age. */
public final class PrinterColumns {
    private static final JsonObject NAME =
            JsonObject.of("name", "Name", "type", "string", "format", "name", "jsonPath", ".metadata.name");
    private static final JsonObject AGE =
            JsonObject.of("name", "Age", "type", "date", "jsonPath", ".metadata.creationTimestamp");

    private final Work work;
    private final List<JsonObject> columns;
    private final List<Optional<JsonPath>> paths;

    PrinterColumns(List<JsonObject> declared, Work work) {
        this.work = work;
        declared.forEach(column -> Trees.charge(work, column, 2000, 500));
        columns = ImmutableList.<JsonObject>builder()
                .add(NAME)
                .addAll(declared.isEmpty() ? List.of(AGE) : declared)
                .build();
        paths = columns.stream().map(PrinterColumns::pathOf).toList();
    }

    private static Optional<JsonPath> pathOf(JsonObject column) {
        try {
            return Optional.of(JsonPath.parse("{" + column.string("jsonPath") + "}"));
        } catch (BadInputException e) {
            // Kubernetes accepts any path that starts with a dot, and shows nothing for one that it cannot parse.
            return Optional.empty();
        }
    }

    public List<JsonObject> definitions() {
        return columns.stream()
                .map(column -> column.without("jsonPath")
                        .withDefault("format", "")
                        .withDefault("priority", 0)
                        .withDefault(
                                "description",
                                "Custom resource definition column (in JSONPath format): " + column.string("jsonPath")))
                .toList();
    }

    public JsonArray cells(JsonObject object, long nowMillis) {
        List<Json> cells = new ArrayList<>();
        for (int index = 0; index < columns.size(); index++) {
            cells.add(cell(columns.get(index).string("type"), find(paths.get(index), object), nowMillis));
        }
        return JsonArray.copyOf(cells);
    }

    private Json find(Optional<JsonPath> path, JsonObject object) {
        try {
            Json found = path.flatMap(
                            present -> present.find(object, work).stream().findFirst())
                    .orElse(JsonNull.NULL);
            Trees.charge(work, found, 300, 10);
            return found;
        } catch (BadInputException e) {
            work.charge(10_000);
            return JsonNull.NULL;
        }
    }

    private static Json cell(String type, Json value, long nowMillis) {
        if (value.isNull()) {
            return value;
        }
        return switch (type) {
            case "integer" -> value instanceof JsonNumber number ? JsonNumber.of(number.longValue()) : JsonNull.NULL;
            case "number" -> value instanceof JsonNumber ? value : JsonNull.NULL;
            case "boolean" -> value instanceof JsonBoolean ? value : JsonNull.NULL;
            case "date" ->
                value instanceof JsonString text ? new JsonString(age(text.value(), nowMillis)) : JsonNull.NULL;
            default -> new JsonString(value.asText());
        };
    }

    private static String age(String time, long nowMillis) {
        try {
            return Timestamps.humanDuration(nowMillis - Timestamps.parse(time));
        } catch (BadInputException e) {
            return "<invalid>";
        }
    }
}
