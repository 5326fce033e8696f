package dev.kubesim.engine.program.helm.run;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.Work;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The order in which Go writes the fields of a struct as JSON, where a tree would sort them.
 *
 * @param inner the structs that its fields hold, alone or in lists; under "*", those that a map's values hold
 */
public record FieldOrder(List<String> fields, Map<String, FieldOrder> inner) {
    /** Any value whose keys are sorted. */
    public static final FieldOrder MAP = of();

    public static final FieldOrder DEPENDENCY =
            of("name", "version", "repository", "condition", "tags", "enabled", "import-values", "alias");
    public static final FieldOrder METADATA = of(
                    "name",
                    "home",
                    "sources",
                    "version",
                    "description",
                    "keywords",
                    "maintainers",
                    "icon",
                    "apiVersion",
                    "condition",
                    "tags",
                    "appVersion",
                    "deprecated",
                    "annotations",
                    "kubeVersion",
                    "dependencies",
                    "type",
                    // An index has these after a chart's own.
                    "urls",
                    "created",
                    "removed",
                    "digest")
            .holding("maintainers", of("name", "email", "url"))
            .holding("dependencies", DEPENDENCY);

    public static FieldOrder of(String... fields) {
        return new FieldOrder(List.of(fields), ImmutableMap.of());
    }

    public FieldOrder holding(String field, FieldOrder struct) {
        return new FieldOrder(
                fields,
                ImmutableMap.<String, FieldOrder>builder()
                        .putAll(inner)
                        .put(field, struct)
                        .buildOrThrow());
    }

    public String compact(Json value, Work work) {
        return text(value, "", work);
    }

    public String indented(Json value, Work work) {
        return text(value, "\n", work);
    }

    private String text(Json value, String lineStart, Work work) {
        Trees.charge(work, value, 200, 4);
        StringBuilder out = new StringBuilder();
        write(value, lineStart, out);
        return out.toString();
    }

    /** @param lineStart a newline and the indentation; "" to write one line */
    private void write(Json value, String lineStart, StringBuilder out) {
        String deeper = lineStart.isEmpty() ? "" : lineStart + "  ";
        if (value instanceof JsonArray items && !items.isEmpty()) {
            for (int index = 0; index < items.size(); index++) {
                write(
                        items.get(index),
                        deeper,
                        out.append(index == 0 ? '[' : ',').append(deeper));
            }
            out.append(lineStart).append(']');
        } else if (value instanceof JsonObject object && !object.isEmpty()) {
            char separator = '{';
            for (String key : keysOf(object)) {
                JsonText.quote(key, out.append(separator).append(deeper));
                inner.getOrDefault(key, inner.getOrDefault("*", MAP))
                        .write(object.get(key), deeper, out.append(lineStart.isEmpty() ? ":" : ": "));
                separator = ',';
            }
            out.append(lineStart).append('}');
        } else {
            out.append(JsonText.compact(value));
        }
    }

    private List<String> keysOf(JsonObject object) {
        return object.keys().stream()
                .sorted(Comparator.comparingInt(key -> fields.contains(key) ? fields.indexOf(key) : fields.size()))
                .toList();
    }
}
