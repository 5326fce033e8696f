package dev.kubesim.engine.kubectl.about;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Lays out one type or field of an OpenAPI document. */
final class Explanation {
    private static final int WIDTH = 80;
    private static final int INDENT = 4;
    private static final int MOST_ENUM_VALUES = 4;

    private final JsonObject schemas;
    private final boolean recursive;
    private final StringBuilder out = new StringBuilder();

    /** The named types being listed, so that one that contains itself ends. */
    private final Set<String> open = new TreeSet<>();

    Explanation(JsonObject schemas, boolean recursive) {
        this.schemas = schemas;
        this.recursive = recursive;
    }

    String of(Kind<?> kind, List<String> path) {
        JsonObject identity = JsonObject.of("group", kind.group(), "version", kind.version(), "kind", kind.name());
        JsonObject schema = schemas.toMap().values().stream()
                .map(Json::asObject)
                .filter(candidate ->
                        candidate.objects("x-kubernetes-group-version-kind").contains(identity))
                .findFirst()
                .orElseThrow(() -> new BadInputException("the server has no schema for " + kind.name()));
        for (String name : path) {
            JsonObject properties = innermost(schema).object("properties");
            if (!properties.has(name)) {
                throw new BadInputException("field " + GoStrings.quote(name) + " does not exist");
            }
            schema = properties.object(name);
        }
        if (!path.isEmpty()) {
            out.append("FIELD: ")
                    .append(path.get(path.size() - 1))
                    .append(" <")
                    .append(typeOf(schema))
                    .append(">\n");
            out.append(schema.has("enum") ? "ENUM:\n    " + String.join("\n    ", enumValues(schema)) : "")
                    .append("\n\n");
        }
        String description = layers(schema).stream()
                .map(layer -> layer.string("description"))
                .filter(text -> !text.isEmpty())
                .distinct()
                .map(text -> text + "\n")
                .collect(Collectors.joining());
        out.append("DESCRIPTION:\n")
                .append(wrapped(description.isEmpty() ? "<empty>" : description, INDENT))
                .append('\n');
        if (innermost(schema).has("properties")) {
            out.append("FIELDS:\n");
            fields(schema, 1);
        }
        return out.toString();
    }

    private void fields(JsonObject schema, int level) {
        JsonObject type = innermost(schema);
        String name = layers(schema).stream().map(layer -> layer.string("$ref")).collect(Collectors.joining());
        if (!name.isEmpty() && !open.add(name)) {
            return;
        }
        String indent = "  ".repeat(level);
        type.object("properties").forEach((field, value) -> {
            JsonObject property = value.asObject();
            out.append(indent)
                    .append(field)
                    .append("\t<")
                    .append(typeOf(property))
                    .append(type.strings("required").contains(field) ? "> -required-\n" : ">\n");
            List<String> choices = enumValues(property);
            if (!choices.isEmpty()) {
                out.append(indent)
                        .append("enum: ")
                        .append(String.join(", ", Iterables.limit(choices, MOST_ENUM_VALUES)))
                        .append(choices.size() > MOST_ENUM_VALUES ? ", ....\n" : "\n");
            }
            if (recursive) {
                fields(property, level + 1);
            } else {
                out.append(wrapped(property.string("description", "<no description>"), INDENT))
                        .append("\n\n");
            }
        });
        open.remove(name);
    }

    private static List<String> enumValues(JsonObject schema) {
        return schema.strings("enum").stream()
                .map(value -> value.isEmpty() ? "\"\"" : value)
                .toList();
    }

    /** A schema, then whatever it refers to or is a list or a map of, and so on inwards. */
    private List<JsonObject> layers(JsonObject schema) {
        List<JsonObject> layers = new ArrayList<>();
        for (JsonObject layer = schema; !layer.isEmpty() && layers.size() < JsonText.MAX_DEPTH; layer = inner(layer)) {
            layers.add(layer);
        }
        return layers;
    }

    private JsonObject inner(JsonObject schema) {
        if (schema.has("$ref")) {
            return schemas.object(
                    schema.string("$ref").substring(schema.string("$ref").lastIndexOf('/') + 1));
        } else if (schema.has("properties")) {
            return JsonObject.EMPTY;
        }
        return schema.array("allOf").size() == 1
                ? schema.objects("allOf").get(0)
                : schema.object(schema.has("items") ? "items" : "additionalProperties");
    }

    private JsonObject innermost(JsonObject schema) {
        List<JsonObject> layers = layers(schema);
        return layers.isEmpty() ? schema : layers.get(layers.size() - 1);
    }

    private String typeOf(JsonObject schema) {
        if (schema.has("$ref")) {
            return schema.string("$ref").substring(schema.string("$ref").lastIndexOf('.') + 1);
        } else if (inner(schema).isEmpty()) {
            return schema.string("type", "object").equals("object") ? "Object" : schema.string("type");
        }
        return (schema.has("items") ? "[]" : schema.has("additionalProperties") ? "map[string]" : "")
                + typeOf(inner(schema));
    }

    /** Breaks lines between words, and indents every line, even an empty last one. */
    private static String wrapped(String text, int indent) {
        List<String> lines = new ArrayList<>();
        for (String paragraph : Splitter.on('\n').split(text)) {
            String rest = paragraph;
            while (rest.length() > WIDTH - indent) {
                int space = rest.lastIndexOf(' ', WIDTH - indent);
                space = space > 0 ? space : rest.indexOf(' ', WIDTH - indent);
                if (space < 0) {
                    break;
                }
                lines.add(rest.substring(0, space).stripTrailing());
                rest = rest.substring(space).stripLeading();
            }
            lines.add(rest);
        }
        return lines.stream().map(line -> " ".repeat(indent) + line).collect(Collectors.joining("\n"));
    }
}
