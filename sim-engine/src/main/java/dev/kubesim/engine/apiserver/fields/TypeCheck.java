package dev.kubesim.engine.apiserver.fields;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks an applied configuration against the schema, in the words of structured-merge-diff. */
public final class TypeCheck {
    private static final int MAX_PROBLEMS = 100;

    private final List<String> problems = new ArrayList<>();

    /** It becomes text only for a problem. */
    private record Path(@Nullable Path parent, String step) {
        @Override
        public String toString() {
            Deque<String> steps = new ArrayDeque<>();
            for (Path path = this; path != null; path = path.parent) {
                steps.push(path.step);
            }
            return String.join("", steps);
        }
    }

    private TypeCheck() {}

    /** @throws BadInputException if a field is unknown, has the wrong type, or repeats a list's key */
    public static void check(Schema schema, JsonObject configuration) {
        TypeCheck check = new TypeCheck();
        check.value(schema, configuration, new Path(null, ""));
        if (!check.problems.isEmpty()) {
            throw new BadInputException(
                    check.problems.size() == 1
                            ? check.problems.get(0)
                            : "errors:\n  " + String.join("\n  ", check.problems));
        }
    }

    private void value(Schema schema, Json value, Path path) {
        String type = schema.shape() == Schema.Shape.STRUCT
                ? "object"
                : schema.facts().string("type");
        if (value.isNull() || problems.size() >= MAX_PROBLEMS) {
            return;
        } else if (type.equals("object") && value instanceof JsonObject object) {
            fields(schema, object, path);
        } else if (type.equals("array") && value instanceof JsonArray) {
            items(schema, value.asArray(), path);
        } else {
            mismatch(type, value).ifPresent(problem -> problems.add(path + ": expected " + problem));
        }
    }

    private static Optional<String> mismatch(String type, Json value) {
        return Optional.ofNullable(
                switch (type) {
                    case "object" -> "map, got &{" + GoValues.format(value) + "}";
                    case "array" -> "list, got &{" + GoValues.format(value) + "}";
                    case "string" ->
                        value instanceof JsonString
                                ? null
                                : "string, got &value.valueUnstructured{Value:" + value + "}";
                    case "boolean" ->
                        value instanceof JsonBoolean ? null : "boolean, got &{" + GoValues.format(value) + "}";
                    case "integer", "number" ->
                        value instanceof JsonNumber ? null : "numeric (int or float), got " + goType(value);
                    default -> null;
                });
    }

    private static String goType(Json value) {
        if (value instanceof JsonObject || value instanceof JsonArray) {
            return value instanceof JsonObject ? "map[string]interface {}" : "[]interface {}";
        }
        return value instanceof JsonString ? "string" : "bool";
    }

    private void fields(Schema schema, JsonObject object, Path path) {
        boolean isClosed = schema.shape() == Schema.Shape.STRUCT
                && !schema.facts().bool("x-kubernetes-preserve-unknown-fields")
                && !schema.facts().bool("additionalProperties");
        for (String name : object.keys()) {
            if (isClosed && schema.struct().field(name) == null) {
                problems.add(path + "." + name + ": field not declared in schema");
                return;
            }
            value(schema.child(name), object.get(name), new Path(path, "." + name));
        }
    }

    private void items(Schema list, JsonArray items, Path path) {
        Set<String> seen = new TreeSet<>();
        for (int index = 0; index < items.size() && problems.size() < MAX_PROBLEMS; index++) {
            Json item = items.get(index);
            String step = list.isAssociativeList() ? Steps.show(Steps.toItem(list, item)) : "[" + index + "]";
            if (list.isAssociativeList() && !list.listKeys().isEmpty() && !(item instanceof JsonObject)) {
                problems.add(
                        path + ": element " + index + ": associative list with keys may not have non-map elements");
            } else if (step.equals("[]")) {
                problems.add(path + ": element " + index
                        + ": associative list with keys has an element that omits all key fields "
                        + GoValues.format(Json.of(Lists.transform(list.listKeys(), GoStrings::quote)))
                        + " (and doesn't have default values for any key fields)");
            } else if (!seen.add(step)) {
                problems.add(path + ": duplicate entries for key " + step);
                return;
            } else {
                value(list.element(), item, new Path(path, step));
            }
        }
    }
}
