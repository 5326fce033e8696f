package dev.kubesim.engine.program.chart.schema;

import static dev.kubesim.engine.program.chart.schema.Violation.number;
import static dev.kubesim.engine.program.chart.schema.Violation.quote;
import static dev.kubesim.engine.program.chart.schema.Violation.quoteAll;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.model.template.GoFloats;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Applies schemas to values. Where helm lists an object's violations in no order, a lab goes by its keys. */
final class SchemaValidation {
    private static final int MAX_DEPTH = 300;

    private final SchemaDocument document;
    private final Work work;
    private int depth;

    SchemaValidation(SchemaDocument document, Work work) {
        this.document = document;
        this.work = work;
    }

    List<Violation> check(Json schema, Json value, String place) {
        return new Application(schema.asObject(), value, place).run(schema);
    }

    /** One schema on one value. */
    private final class Application {
        private final JsonObject schema;
        private final Json value;
        private final String place;
        private final List<Violation> violations = new ArrayList<>();

        /** The keys or indexes that some schema has spoken of, for {@code unevaluatedProperties} and its twin. */
        private final Set<String> evaluated = new TreeSet<>();

        Application(JsonObject schema, Json value, String place) {
            this.schema = schema;
            this.value = value;
            this.place = place;
        }

        List<Violation> run(Json whole) {
            work.charge(600L + place.length());
            if (++depth > MAX_DEPTH) {
                throw new BadInputException(
                        "the schema refers to itself, or is nested deeper than the limit of " + MAX_DEPTH);
            }
            if (whole.equals(JsonBoolean.FALSE)) {
                add("false schema");
            } else if (schema.has("$ref") && document.draft() < 2019) {
                followReferences();
            } else if (isOfRightSort()) {
                followReferences();
                checkObject();
                checkArray();
                checkScalar();
                checkCombinations();
                checkUnevaluated();
            }
            depth--;
            return violations;
        }

        /** A violation of one of these hides all others. */
        private boolean isOfRightSort() {
            List<String> types = SchemaDocument.typesIn(schema.get("type"));
            List<Json> choices = schema.has("const")
                    ? List.of(schema.get("const"))
                    : schema.array("enum").items();
            choices.forEach(choice -> Trees.charge(work, choice, 50, 1));
            if (schema.has("type") && types.stream().noneMatch(type -> SchemaDocument.isOfType(value, type))) {
                String wanted =
                        SchemaDocument.TYPES.stream().filter(types::contains).collect(Collectors.joining(" or "));
                violations.addAll(SchemaDocument.mistyped(value, place, wanted));
            } else if (!choices.isEmpty() && !choices.contains(value)) {
                add(
                        choices.stream().anyMatch(choice -> choice instanceof JsonObject || choice instanceof JsonArray)
                                ? (schema.has("const") ? "'const' failed" : "'enum' failed")
                                : "value must be " + (choices.size() > 1 ? "one of " : "")
                                        + choices.stream().map(Violation::show).collect(Collectors.joining(", ")));
            } else if (document.draft() < 2019 && value instanceof JsonString text && schema.has("format")) {
                String format = schema.string("format");
                if (StringFormats.UNSIMULATED.contains(format)) {
                    document.noticeOnce(
                            "values were not checked for the format " + format + ", which is not simulated");
                }
                StringFormats.fault(format, text.value(), work)
                        .ifPresent(fault -> add(quote(text.value()) + " is not valid " + format + ": " + fault));
            }
            return violations.isEmpty();
        }

        private void followReferences() {
            for (String keyword : List.of("$ref", "$dynamicRef", "$recursiveRef")) {
                if (schema.has(keyword)) {
                    violations.addAll(Violation.grouped(place, also(document.resolve(schema.string(keyword)))));
                }
            }
        }

        private void checkObject() {
            if (!(value instanceof JsonObject object)) {
                return;
            }
            checkCount("Properties", object.size());
            List<String> missing = missing(schema.get("required"), object);
            if (!missing.isEmpty()) {
                add("missing " + (missing.size() == 1 ? "property " : "properties ") + quoteAll(missing));
            }
            checkDependents(schema.object("dependencies"), object);
            List<String> unwanted = new ArrayList<>();
            object.forEach((key, field) -> {
                if (!checkNamed(key, field) && schema.has("additionalProperties")) {
                    if (schema.get("additionalProperties").equals(JsonBoolean.FALSE)) {
                        unwanted.add(key);
                    } else {
                        checkPart(schema.get("additionalProperties"), key, field);
                    }
                }
            });
            if (!unwanted.isEmpty()) {
                add("additional properties " + quoteAll(unwanted) + " not allowed");
            }
            for (String key : schema.has("propertyNames") ? object.keys() : List.<String>of()) {
                addUnlessEmpty(
                        "", "invalid propertyName " + quote(key), check(schema.get("propertyNames"), Json.of(key), ""));
            }
            if (document.draft() >= 2019) {
                checkDependents(schema.object("dependentSchemas"), object);
                checkDependents(schema.object("dependentRequired"), object);
            }
        }

        /** False if neither a name nor a pattern covers the key. */
        private boolean checkNamed(String key, Json field) {
            work.charge(100L + key.length());
            boolean isCovered = schema.object("properties").has(key);
            if (isCovered) {
                checkPart(schema.object("properties").get(key), key, field);
            }
            for (String regex : schema.object("patternProperties").keys()) {
                if (Regexes.isFound(regex, key, work)) {
                    checkPart(schema.object("patternProperties").get(regex), key, field);
                    isCovered = true;
                }
            }
            return isCovered;
        }

        private void checkDependents(JsonObject dependents, JsonObject object) {
            dependents.forEach((key, dependent) -> {
                work.charge(100L + key.length());
                if (object.has(key) && !(dependent instanceof JsonArray)) {
                    violations.addAll(also(dependent));
                } else if (object.has(key) && !missing(dependent, object).isEmpty()) {
                    add("properties " + quoteAll(missing(dependent, object)) + " required, if " + quote(key)
                            + " exists");
                }
            });
        }

        private List<String> missing(Json required, JsonObject object) {
            Trees.charge(work, required, 100, 2);
            return required.asArray().items().stream()
                    .map(Json::asText)
                    .filter(key -> !object.has(key))
                    .toList();
        }

        private void checkArray() {
            if (!(value instanceof JsonArray array)) {
                return;
            }
            checkCount("Items", array.size());
            if (schema.bool("uniqueItems")) {
                checkUnique(array);
            }
            boolean isOldTuple = schema.get("items") instanceof JsonArray;
            JsonArray leading = isOldTuple
                    ? schema.array("items")
                    : document.draft() >= 2020 ? schema.array("prefixItems") : JsonArray.EMPTY;
            Json rest = schema.get(isOldTuple ? "additionalItems" : "items");
            boolean refusesRest = isOldTuple && rest.equals(JsonBoolean.FALSE);
            for (int index = 0;
                    index < array.size() && (index < leading.size() || !(rest.isNull() || refusesRest));
                    index++) {
                // Helm's messages count the items after the leading ones from 0 again.
                boolean leads = index < leading.size();
                evaluated.add(Integer.toString(index));
                checkPart(
                        leads ? leading.get(index) : rest,
                        Integer.toString(leads ? index : index - leading.size()),
                        array.get(index));
            }
            if (refusesRest && array.size() > leading.size()) {
                add("last " + (array.size() - leading.size()) + " additionalItem(s) not allowed");
            }
            if (schema.has("contains")) {
                checkContains(array);
            }
        }

        private void checkUnique(JsonArray array) {
            Trees.charge(work, array, 500, 20);
            Map<Json, Integer> seen = new TreeMap<>(Json::compare);
            for (int index = 0; index < array.size(); index++) {
                Integer earlier = seen.putIfAbsent(array.get(index), index);
                if (earlier != null) {
                    add("items at " + earlier + " and " + index + " are equal");
                    return;
                }
            }
        }

        private void checkContains(JsonArray array) {
            List<String> matched = new ArrayList<>();
            List<Violation> causes = new ArrayList<>();
            for (int index = 0; index < array.size(); index++) {
                List<Violation> found = check(schema.get("contains"), array.get(index), place + "/" + index);
                causes.addAll(Violation.grouped(place + "/" + index, found));
                if (found.isEmpty()) {
                    matched.add(Integer.toString(index));
                }
            }
            evaluated.addAll(matched);
            String outcome = " items required to match contains schema, but "
                    + (matched.isEmpty()
                            ? "none matched"
                            : "matched " + matched.size() + " items at " + String.join(" ", matched));
            if (matched.size() < schema.longInteger("minContains", 1)) {
                String text = schema.has("minContains")
                        ? "min " + schema.get("minContains") + outcome
                        : "no items match contains schema";
                violations.add(new Violation(place, text, causes));
            } else if (matched.size() > schema.longInteger("maxContains", Long.MAX_VALUE)) {
                add("max " + schema.get("maxContains") + outcome);
            }
        }

        private void checkScalar() {
            if (value instanceof JsonString text) {
                work.charge(text.value().length());
                checkCount("Length", Texts.length(text.value()));
                if (schema.has("pattern") && !Regexes.isFound(schema.string("pattern"), text.value(), work)) {
                    add(quote(text.value()) + " does not match pattern " + quote(schema.string("pattern")));
                }
            } else if (value instanceof JsonNumber given) {
                double got = given.doubleValue();
                boolean excludesLowest = schema.get("exclusiveMinimum").equals(JsonBoolean.TRUE);
                boolean excludesHighest = schema.get("exclusiveMaximum").equals(JsonBoolean.TRUE);
                checkBound("minimum", "minimum", got, bound -> excludesLowest || got >= bound);
                checkBound("maximum", "maximum", got, bound -> excludesHighest || got <= bound);
                checkBound(
                        excludesLowest ? "minimum" : "exclusiveMinimum", "exclusiveMinimum", got, bound -> got > bound);
                checkBound(
                        excludesHighest ? "maximum" : "exclusiveMaximum",
                        "exclusiveMaximum",
                        got,
                        bound -> got < bound);
                checkBound(
                        "multipleOf",
                        "multipleOf",
                        got,
                        unit -> unit != 0
                                && GoFloats.decimal(got)
                                                .remainder(GoFloats.decimal(unit))
                                                .signum()
                                        == 0);
            }
        }

        private void checkCount(String noun, int count) {
            checkBound("min" + noun, "min" + noun, count, bound -> count >= bound);
            checkBound("max" + noun, "max" + noun, count, bound -> count <= bound);
        }

        private void checkBound(String keyword, String shownAs, double got, java.util.function.DoublePredicate holds) {
            if (schema.get(keyword) instanceof JsonNumber bound) {
                work.charge(2000);
                if (!holds.test(bound.doubleValue())) {
                    add(shownAs + ": got " + number(got) + ", want " + number(bound.doubleValue()));
                }
            }
        }

        private void checkCombinations() {
            if (schema.has("not") && check(schema.get("not"), value, place).isEmpty()) {
                add("'not' failed");
            }
            for (String keyword : List.of("allOf", "anyOf", "oneOf")) {
                List<Violation> causes = new ArrayList<>();
                List<Integer> matched = new ArrayList<>();
                for (int index = 0; index < schema.array(keyword).size(); index++) {
                    List<Violation> found = also(schema.array(keyword).get(index));
                    causes.addAll(Violation.grouped(place, found));
                    if (found.isEmpty()) {
                        matched.add(index);
                    }
                }
                if (keyword.equals("oneOf") && matched.size() > 1) {
                    add("'oneOf' failed, subschemas " + matched.get(0) + ", " + matched.get(1) + " matched");
                } else if (keyword.equals("allOf") || matched.isEmpty()) {
                    addUnlessEmpty(
                            place,
                            "'" + keyword + "' failed" + (keyword.equals("oneOf") ? ", none matched" : ""),
                            causes);
                }
            }
            if (schema.has("if") && document.draft() >= 7) {
                violations.addAll(also(schema.get(also(schema.get("if")).isEmpty() ? "then" : "else")));
            }
        }

        private void checkUnevaluated() {
            if (document.draft() >= 2019 && schema.has("unevaluatedProperties")) {
                value.asObject().forEach((key, field) -> checkUnevaluated("unevaluatedProperties", key, field));
            }
            for (int index = 0;
                    document.draft() >= 2019
                            && schema.has("unevaluatedItems")
                            && index < value.asArray().size();
                    index++) {
                checkUnevaluated(
                        "unevaluatedItems",
                        Integer.toString(index),
                        value.asArray().get(index));
            }
        }

        private void checkUnevaluated(String keyword, String key, Json part) {
            work.charge(100);
            if (!evaluated.contains(key)) {
                checkPart(schema.get(keyword), key, part);
            }
        }

        private void checkPart(Json partSchema, String key, Json part) {
            evaluated.add(key);
            violations.addAll(check(partSchema, part, Violation.below(place, key)));
        }

        /** Another schema on the same value. */
        private List<Violation> also(Json other) {
            Application application = new Application(other.asObject(), value, place);
            List<Violation> found = application.run(other);
            if (found.isEmpty()) {
                work.charge(100L * application.evaluated.size());
                evaluated.addAll(application.evaluated);
            }
            return found;
        }

        private void add(String text) {
            work.charge(500 + 20L * text.length());
            violations.add(new Violation(place, text));
        }

        private void addUnlessEmpty(String where, String text, List<Violation> causes) {
            if (!causes.isEmpty()) {
                violations.add(new Violation(where, text, causes));
            }
        }
    }
}
