package dev.kubesim.engine.program.chart.schema;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A schema file: its draft, whether its keywords have the right shapes, and what its references point at. */
final class SchemaDocument {
    static final List<String> TYPES = List.of("null", "boolean", "number", "integer", "string", "array", "object");

    private static final String URL = "file:///values.schema.json";
    private static final ImmutableMap<String, Integer> DRAFTS = ImmutableMap.of(
            "draft-04/schema",
            4,
            "draft-06/schema",
            6,
            "draft-07/schema",
            7,
            "draft/2019-09/schema",
            2019,
            "draft/2020-12/schema",
            2020,
            "schema",
            2020);
    private static final ImmutableSet<String> MAPS_OF_SCHEMAS =
            ImmutableSet.of("properties", "patternProperties", "definitions", "$defs", "dependentSchemas");
    private static final ImmutableSet<String> LISTS_OF_SCHEMAS =
            ImmutableSet.of("allOf", "anyOf", "oneOf", "prefixItems");
    private static final ImmutableSet<String> SCHEMAS = ImmutableSet.of(
            "additionalProperties",
            "additionalItems",
            "contains",
            "else",
            "if",
            "items",
            "not",
            "propertyNames",
            "then",
            "unevaluatedItems",
            "unevaluatedProperties");
    private static final ImmutableSet<String> COUNTS = ImmutableSet.of(
            "maxContains",
            "maxItems",
            "maxLength",
            "maxProperties",
            "minContains",
            "minItems",
            "minLength",
            "minProperties");

    private final Json root;
    private final Consumer<String> notice;
    private final Work work;
    private final int draft;

    /** Schemas by their identifiers, and by their anchors with a "#" before them. */
    private final Map<String, Json> named = new TreeMap<>();

    private final Set<String> noticed = new TreeSet<>();

    SchemaDocument(Json root, Consumer<String> notice, Work work) {
        this.root = root;
        this.notice = notice;
        this.work = work;
        String declared = root.asObject()
                .string("$schema")
                .replaceFirst("^https?://json-schema.org/", "")
                .replace("#", "");
        this.draft = DRAFTS.getOrDefault(declared, 2020);
        StringBuilder faults = new StringBuilder();
        inspect(root, "").forEach(fault -> fault.write(faults, 0, work));
        if (!faults.isEmpty()) {
            String metaschema = draft < 2019
                    ? "http://json-schema.org/draft-0" + draft
                    : "https://json-schema.org/draft/" + (draft == 2019 ? "2019-09" : "2020-12");
            throw new BadInputException(
                    "\"" + URL + "#\" is not valid against metaschema: jsonschema validation failed with '" + metaschema
                            + "/schema#'\n" + faults.toString().stripTrailing());
        }
    }

    Json root() {
        return root;
    }

    /** 4, 6, 7, 2019 or 2020. */
    int draft() {
        return draft;
    }

    void noticeOnce(String statement) {
        if (noticed.add(statement)) {
            notice.accept(statement);
        }
    }

    /** A schema on the Internet allows everything, and the user is told. */
    Json resolve(String reference) {
        work.charge(300 + 20L * reference.length());
        int hash = reference.indexOf('#');
        String address = hash < 0 ? reference : reference.substring(0, hash);
        String fragment = hash < 0 ? "" : reference.substring(hash + 1);
        Json target = address.isEmpty() || URL.equals("file:///" + address) ? root : named.get(address);
        if (target == null && !address.contains(":")) {
            String path = PathFunctions.clean("/" + address);
            throw new BadInputException(
                    "failing loading \"file://" + path + "\": open " + path + ": no such file or directory");
        } else if (target == null) {
            noticeOnce("values were not checked against " + address + ", since a lab fetches no schema");
            return JsonBoolean.TRUE;
        }
        target = fragment.isEmpty() || fragment.startsWith("/")
                ? follow(target, fragment)
                : named.getOrDefault("#" + fragment, JsonNull.NULL);
        if (target.isNull()) {
            throw new BadInputException((fragment.startsWith("/") ? "json-pointer" : "anchor") + " in "
                    + GoStrings.quote(URL + "#" + fragment) + " not found");
        }
        return target;
    }

    private static Json follow(Json start, String pointer) {
        Json target = start;
        for (String token : Iterables.skip(Splitter.on('/').split(pointer), 1)) {
            String key = Pattern.compile("%([0-7][0-9a-fA-F])")
                    .matcher(token)
                    .replaceAll(escape ->
                            Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))))
                    .replace("~1", "/")
                    .replace("~0", "~");
            Integer index = Ints.tryParse(key);
            target = index != null && index >= 0 && index < target.asArray().size()
                    ? target.asArray().get(index)
                    : target.asObject().get(key);
        }
        return target;
    }

    /** Notes the names in a schema, and returns what is wrong with it. */
    private List<Violation> inspect(Json schema, String place) {
        work.charge(200L + place.length());
        if (!(schema instanceof JsonObject object)) {
            return schema instanceof JsonBoolean
                    ? List.of()
                    : mistyped(schema, place, draft == 4 ? "object" : "boolean or object");
        }
        for (String keyword : List.of(draft == 4 ? "id" : "$id", "$anchor", "$dynamicAnchor")) {
            if (object.get(keyword) instanceof JsonString name) {
                named.putIfAbsent(
                        (keyword.endsWith("id") ? "" : "#")
                                + CharMatcher.is('#').trimTrailingFrom(name.value()),
                        schema);
            }
        }
        List<Violation> faults = new ArrayList<>();
        object.forEach(
                (keyword, value) -> faults.addAll(inspectKeyword(keyword, value, Violation.below(place, keyword))));
        return faults.isEmpty() || draft < 2019 ? faults : List.of(new Violation(place, "'allOf' failed", faults));
    }

    private List<Violation> inspectKeyword(String keyword, Json value, String place) {
        work.charge(100L + place.length());
        List<Violation> faults = new ArrayList<>();
        if (MAPS_OF_SCHEMAS.contains(keyword) && (draft >= 2019 || !keyword.equals("$defs"))) {
            value.asObject().forEach((key, schema) -> faults.addAll(inspect(schema, Violation.below(place, key))));
            faults.addAll(expect(value, place, "object"));
        } else if (LISTS_OF_SCHEMAS.contains(keyword)
                || (keyword.equals("items") && draft < 2020 && value instanceof JsonArray)) {
            for (int index = 0; index < value.asArray().size(); index++) {
                faults.addAll(inspect(value.asArray().get(index), place + "/" + index));
            }
            faults.addAll(expect(value, place, "array"));
        } else if (SCHEMAS.contains(keyword)) {
            return inspect(value, place);
        } else if (COUNTS.contains(keyword)) {
            return expect(value, place, "integer");
        }
        return switch (keyword) {
            case "type" -> inspectType(value, place);
            case "required", "enum" -> expect(value, place, "array");
            case "minimum", "maximum", "multipleOf" -> expect(value, place, "number");
            case "exclusiveMinimum", "exclusiveMaximum" -> expect(value, place, draft == 4 ? "boolean" : "number");
            case "title", "description", "format", "$ref" -> expect(value, place, "string");
            case "uniqueItems" -> expect(value, place, "boolean");
            case "pattern" ->
                value instanceof JsonString regex
                        ? inspectPattern(regex.value(), place)
                        : mistyped(value, place, "string");
            default -> faults;
        };
    }

    private static List<Violation> inspectType(Json value, String place) {
        if (TYPES.containsAll(typesIn(value))) {
            return List.of();
        }
        String choices = "value must be one of "
                + Violation.quoteAll(TYPES.stream().sorted().toList());
        List<Violation> causes = new ArrayList<>(List.of(new Violation(place, choices)));
        causes.addAll(expect(value, place, "array"));
        for (int index = 0; index < value.asArray().size(); index++) {
            if (!TYPES.contains(value.asArray().get(index).asText())) {
                causes.add(new Violation(place + "/" + index, choices));
            }
        }
        return List.of(new Violation(place, "'anyOf' failed", causes));
    }

    private List<Violation> inspectPattern(String regex, String place) {
        try {
            Regexes.compile(regex, work);
            return List.of();
        } catch (BadInputException e) {
            return List.of(new Violation(place, Violation.quote(regex) + " is not valid regex: " + e.getMessage()));
        }
    }

    /** The value of the keyword {@code type}. */
    static List<String> typesIn(Json value) {
        return value instanceof JsonArray array
                ? Lists.transform(array.items(), Json::asText)
                : List.of(value.asText());
    }

    static boolean isOfType(Json value, String type) {
        return typeOf(value).equals(type)
                || (type.equals("integer")
                        && value instanceof JsonNumber number
                        && number.doubleValue() == Math.rint(number.doubleValue()));
    }

    private static List<Violation> expect(Json value, String place, String type) {
        return isOfType(value, type) ? List.of() : mistyped(value, place, type);
    }

    static List<Violation> mistyped(Json value, String place, String wanted) {
        return List.of(new Violation(place, "got " + typeOf(value) + ", want " + wanted));
    }

    private static String typeOf(Json value) {
        return value instanceof JsonObject
                ? "object"
                : value instanceof JsonArray
                        ? "array"
                        : value instanceof JsonString
                                ? "string"
                                : value instanceof JsonNumber ? "number" : value.isNull() ? "null" : "boolean";
    }
}
