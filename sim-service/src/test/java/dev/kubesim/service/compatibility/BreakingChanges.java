package dev.kubesim.service.compatibility;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.JsonObject;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a new OpenAPI document breaks for clients of an old one. A request may only accept more, and an answer must
 * still give all that it gave. Answers may gain fields and enumerated values.
 */
final class BreakingChanges {
    private static final ImmutableList<String> LOWER_BOUNDS =
            ImmutableList.of("minimum", "minLength", "minItems", "minProperties");
    private static final ImmutableList<String> UPPER_BOUNDS =
            ImmutableList.of("maximum", "maxLength", "maxItems", "maxProperties");

    private enum Direction {
        REQUEST,
        ANSWER
    }

    private record Comparison(Direction direction, JsonObject before, JsonObject after) {}

    private final JsonObject oldDocument;
    private final JsonObject newDocument;
    private final List<String> found = new ArrayList<>();

    /** Schemas may be recursive, and one that many routes share is reported once. */
    private final Set<Comparison> compared = new LinkedHashSet<>();

    private BreakingChanges(JsonObject oldDocument, JsonObject newDocument) {
        this.oldDocument = oldDocument;
        this.newDocument = newDocument;
    }

    static List<String> between(JsonObject oldDocument, JsonObject newDocument) {
        BreakingChanges changes = new BreakingChanges(oldDocument, newDocument);
        changes.requireEqual("the document", "servers", oldDocument, newDocument);
        changes.eachKept("the path", oldDocument.object("paths"), newDocument.object("paths"), changes::comparePath);
        return changes.found;
    }

    private interface Comparer {
        void compare(String where, JsonObject before, JsonObject after);
    }

    /** Every member of the old object must still be there, and is then compared. */
    private void eachKept(String where, JsonObject before, JsonObject after, Comparer comparer) {
        for (String key : before.keys()) {
            if (after.has(key)) {
                comparer.compare(
                        where + " " + key,
                        resolve(oldDocument, before.object(key)),
                        resolve(newDocument, after.object(key)));
            } else {
                found.add(where + " " + key + " is gone");
            }
        }
    }

    private void comparePath(String path, JsonObject oldItem, JsonObject newItem) {
        eachKept(path, oldItem.without("parameters"), newItem, (where, before, after) -> {
            requireEqual(where, "operationId", before, after);
            compareParameters(where, parameters(oldDocument, oldItem, before), parameters(newDocument, newItem, after));
            compareRequestPart(
                    where + " body",
                    resolve(oldDocument, before.object("requestBody")),
                    resolve(newDocument, after.object("requestBody")));
            eachKept(where + " answer", before.object("responses"), after.object("responses"), this::compareAnswer);
        });
    }

    private void compareParameters(String where, JsonObject before, JsonObject after) {
        eachKept(where, before, after, this::compareRequestPart);
        for (String name : after.keys()) {
            if (!before.has(name) && after.object(name).bool("required")) {
                found.add(where + " " + name + " is now required");
            }
        }
    }

    /** A parameter has a schema, and a body has one for each media type. */
    private void compareRequestPart(String where, JsonObject before, JsonObject after) {
        if (after.bool("required") && !before.bool("required")) {
            found.add(where + " is now required");
        }
        compareSchemas(Direction.REQUEST, where, before.object("schema"), after.object("schema"));
        compareContent(Direction.REQUEST, where, before, after);
    }

    private void compareAnswer(String where, JsonObject before, JsonObject after) {
        eachKept(
                where + " header",
                before.object("headers"),
                after.object("headers"),
                (header, was, is) ->
                        compareSchemas(Direction.ANSWER, header, was.object("schema"), is.object("schema")));
        compareContent(Direction.ANSWER, where, before, after);
    }

    private void compareContent(Direction direction, String where, JsonObject before, JsonObject after) {
        eachKept(
                where,
                before.object("content"),
                after.object("content"),
                (type, was, is) -> compareSchemas(direction, type, was.object("schema"), is.object("schema")));
    }

    private void compareSchemas(Direction direction, String where, JsonObject oldSchema, JsonObject newSchema) {
        JsonObject before = resolve(oldDocument, oldSchema);
        JsonObject after = resolve(newDocument, newSchema);
        if (!compared.add(new Comparison(direction, before, after))) {
            return;
        }
        // Combinations are not looked into, so any change to one counts.
        Stream.of("type", "format", "allOf", "oneOf", "anyOf", "not")
                .forEach(keyword -> requireEqual(where, keyword, before, after));
        if (direction == Direction.REQUEST) {
            compareWhatIsAccepted(where, before, after);
        } else {
            missing(before, after, "required").forEach(name -> found.add(where + " " + name + " may now be absent"));
            if (after.bool("nullable") && !before.bool("nullable")) {
                found.add(where + " may now be null");
            }
        }
        // An object that lists no field may have any, so it has lost none.
        eachKept(
                where,
                after.has("properties") ? before.object("properties") : JsonObject.EMPTY,
                after.object("properties"),
                (field, was, is) -> compareSchemas(direction, field, was, is));
        for (String inner : List.of("items", "additionalProperties")) {
            compareSchemas(direction, where + " " + inner, before.object(inner), after.object(inner));
        }
    }

    private void compareWhatIsAccepted(String where, JsonObject before, JsonObject after) {
        missing(after, before, "required").forEach(name -> found.add(where + " " + name + " is now required"));
        if (before.has("default")) {
            requireEqual(where, "default", before, after);
        }
        if (after.has("pattern")) {
            requireEqual(where, "pattern", before, after);
        }
        if (after.has("enum")
                && (!before.has("enum") || !missing(before, after, "enum").isEmpty())) {
            found.add(where + " accepts fewer values");
        }
        if (before.bool("nullable") && !after.bool("nullable")) {
            found.add(where + " may no longer be null");
        }
        LOWER_BOUNDS.forEach(bound -> requireNoTighter(where, bound, 1, before, after));
        UPPER_BOUNDS.forEach(bound -> requireNoTighter(where, bound, -1, before, after));
    }

    /** @param tighter the sign of a change that accepts less */
    private void requireNoTighter(String where, String bound, int tighter, JsonObject before, JsonObject after) {
        if (after.has(bound)
                && (!before.has(bound) || number(after, bound).compareTo(number(before, bound)) == tighter)) {
            found.add(where + " has a tighter " + bound);
        }
    }

    private void requireEqual(String where, String keyword, JsonObject before, JsonObject after) {
        if (!before.get(keyword).equals(after.get(keyword))) {
            found.add(where + " changed its " + keyword);
        }
    }

    private static BigDecimal number(JsonObject schema, String keyword) {
        return new BigDecimal(schema.get(keyword).asText());
    }

    /** What one schema lists under a keyword, and the other does not. */
    private static List<String> missing(JsonObject one, JsonObject other, String keyword) {
        return one.strings(keyword).stream()
                .filter(value -> !other.strings(keyword).contains(value))
                .toList();
    }

    /** A path's and its operation's, by names such as "query limit". */
    private static JsonObject parameters(JsonObject document, JsonObject item, JsonObject operation) {
        JsonObject byName = JsonObject.EMPTY;
        for (JsonObject listed : Iterables.concat(item.objects("parameters"), operation.objects("parameters"))) {
            JsonObject parameter = resolve(document, listed);
            byName = byName.with(parameter.string("in") + " " + parameter.string("name"), parameter);
        }
        return byName;
    }

    private static JsonObject resolve(JsonObject document, JsonObject node) {
        return node.has("$ref")
                ? resolve(
                        document,
                        document.at(node.string("$ref").substring("#/".length()).split("/")))
                : node;
    }
}
