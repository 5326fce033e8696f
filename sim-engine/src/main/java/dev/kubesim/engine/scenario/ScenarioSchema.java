package dev.kubesim.engine.scenario;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.JsonText;
import java.util.List;

/** The published JSON Schema of a scenario, which is also what checks a file's shape. */
public final class ScenarioSchema {
    private static final JsonObject SCHEMA =
            JsonText.parse(ScenarioResources.text("scenario.schema.json")).asObject();

    private ScenarioSchema() {}

    public static JsonObject json() {
        return SCHEMA;
    }

    static void check(Place file) {
        check(file, SCHEMA);
    }

    /** Knows the keywords that our schema uses, and words each refusal for an author. */
    private static void check(Place place, JsonObject declared) {
        JsonObject schema = declared.has("$ref")
                ? SCHEMA.object("$defs").object(declared.string("$ref").replace("#/$defs/", ""))
                : declared;
        List<String> types =
                schema.get("type") instanceof JsonArray ? schema.strings("type") : List.of(schema.string("type"));
        String actual = typeOf(place.value());
        if (!types.contains(actual) && !(actual.equals("integer") && types.contains("number"))) {
            throw place.error("must be of type " + String.join(" or ", types) + ", not " + actual);
        }
        if (schema.has("enum") && !schema.array("enum").items().contains(place.value())) {
            throw place.error("must be one of " + String.join(", ", schema.strings("enum")));
        }
        if (place.value() instanceof JsonObject) {
            checkFields(place, schema);
        } else if (place.value() instanceof JsonArray items) {
            checkRange(place, "the number of entries ", items.size(), schema, "minItems", "maxItems");
            place.items().forEach(item -> check(item, schema.object("items")));
        } else if (place.value() instanceof JsonNumber number) {
            checkRange(place, "", number.doubleValue(), schema, "minimum", "maximum");
        } else if (place.value() instanceof JsonString text) {
            checkRange(place, "the length ", text.value().length(), schema, "minLength", "maxLength");
            if (schema.has("pattern") && !com.google.re2j.Pattern.matches(schema.string("pattern"), text.value())) {
                throw place.error("must match " + schema.string("pattern"));
            }
        }
    }

    private static void checkFields(Place place, JsonObject schema) {
        JsonObject known = schema.object("properties");
        for (String name : place.object().keys()) {
            Json rule = known.has(name) ? known.get(name) : schema.get("additionalProperties");
            if (rule == JsonBoolean.FALSE) {
                throw place.field(name).error("unknown field; the fields are " + String.join(", ", known.keys()));
            } else if (rule instanceof JsonObject fieldSchema) {
                check(place.field(name), fieldSchema);
            }
        }
        for (String name : schema.strings("required")) {
            if (!place.object().has(name)) {
                throw place.error("needs the field " + name);
            }
        }
        checkChoice(place, schema.objects("anyOf"), false);
        checkChoice(place, schema.objects("oneOf"), true);
    }

    private static void checkChoice(Place place, List<JsonObject> alternatives, boolean exclusive) {
        List<String> names = alternatives.stream()
                .flatMap(alternative -> alternative.strings("required").stream())
                .toList();
        long present = names.stream().filter(place.object()::has).count();
        if (!names.isEmpty() && (present == 0 || (exclusive && present > 1))) {
            throw place.error("needs " + (exclusive ? "exactly" : "at least") + " one of " + String.join(", ", names));
        }
    }

    private static void checkRange(
            Place place, String subject, double amount, JsonObject schema, String least, String most) {
        if (schema.has(least) && amount < schema.integer(least)) {
            throw place.error(subject + "must be at least " + schema.integer(least));
        }
        if (schema.has(most) && amount > schema.integer(most)) {
            throw place.error(subject + "must be at most " + schema.integer(most));
        }
    }

    private static String typeOf(Json value) {
        if (value instanceof JsonNumber number) {
            return number.isIntegral() ? "integer" : "number";
        } else if (value instanceof JsonObject || value instanceof JsonArray) {
            return value instanceof JsonObject ? "object" : "array";
        }
        return value.isNull() ? "null" : value instanceof JsonString ? "string" : "boolean";
    }
}
