package dev.kubesim.engine.program.chart;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.program.sprig.JsonScanner;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;

/**
 * A Go struct that YAML is read into. As there, a field's name may be in any case, a number or a boolean will do for
 * a string, and an empty field is left out.
 *
 * @param fields by their names in YAML: a Go type such as "[]string", or the struct of a field or of its items
 */
record StructType(String goType, ImmutableMap<String, Object> fields) {
    static final String DECODING = "error unmarshaling JSON: while decoding JSON: ";

    /** The first document, with the words of sigs.k8s.io/yaml for what cannot be read. */
    static Json parseYaml(String text, Work work) {
        try {
            return YamlText.parse(text, work);
        } catch (BadInputException e) {
            throw new BadInputException("error converting YAML to JSON: " + e.getMessage(), e);
        }
    }

    /** A document that must be a map, or empty. */
    static JsonObject parseMap(String text, String goType, Work work) {
        return asMap(parseYaml(text, work), goType);
    }

    private static JsonObject asMap(Json document, String goType) {
        if (!document.isNull() && !(document instanceof JsonObject)) {
            throw new BadInputException(DECODING + JsonScanner.mismatch(document, "value of type " + goType));
        }
        return document.asObject();
    }

    JsonObject parse(String text, boolean refusesUnknownFields, Work work) {
        return read(parseYaml(text, work), refusesUnknownFields);
    }

    JsonObject read(Json document, boolean refusesUnknownFields) {
        return read(asMap(document, goType), "", refusesUnknownFields);
    }

    private JsonObject read(JsonObject given, String path, boolean isStrict) {
        JsonObject result = JsonObject.EMPTY;
        for (String key : given.keys()) {
            String name = Iterables.tryFind(fields.keySet(), known -> Ascii.equalsIgnoreCase(known, key))
                    .or("");
            if (!name.isEmpty()) {
                Json value = convert(given.get(key), requireNonNull(fields.get(name)), path + "." + name, isStrict);
                result = result.withUnlessEmpty(name, value);
            } else if (isStrict) {
                throw new BadInputException(DECODING + "json: unknown field " + GoStrings.quote(key));
            }
        }
        return result;
    }

    private Json convert(Json value, Object type, String path, boolean isStrict) {
        String wanted = type instanceof StructType struct ? struct.goType : type.toString();
        if (value.isNull()
                || wanted.equals("interface {}")
                || (wanted.equals("bool") && value instanceof JsonBoolean)) {
            return wanted.equals("string") ? Json.of("") : value;
        } else if (wanted.equals("string") && !(value instanceof JsonObject) && !(value instanceof JsonArray)) {
            return Json.of(value.asText());
        } else if (wanted.startsWith("[]") && value instanceof JsonArray array) {
            String itemType = wanted.substring(2).replace("*", "");
            Object item = type instanceof StructType struct ? new StructType(itemType, struct.fields) : itemType;
            return array.map(each -> convert(each, item, path, isStrict));
        } else if (wanted.equals(GoMap.OF_STRINGS) && value instanceof JsonObject map) {
            return map.mapValues((key, each) -> convert(each, "string", path, isStrict));
        } else if (type instanceof StructType struct
                && !wanted.startsWith("[]")
                && value instanceof JsonObject object) {
            return struct.read(object, path, isStrict);
        }
        String owner = goType.startsWith("struct") ? "" : goType.substring(goType.indexOf('.') + 1);
        throw new BadInputException(
                DECODING + JsonScanner.mismatch(value, "struct field " + owner + path + " of type " + wanted));
    }
}
