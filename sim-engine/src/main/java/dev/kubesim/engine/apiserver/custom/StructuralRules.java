package dev.kubesim.engine.apiserver.custom;

import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.cel.CelEnvironment;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Regexes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What a definition's schema must be like: structural, so that it says what to prune, and sound in its keywords. */
record StructuralRules(FieldErrors errors) {
    private static final List<String> TYPES = List.of("array", "boolean", "integer", "number", "object", "string");
    private static final List<String> UNSUPPORTED =
            List.of("id", "$schema", "$ref", "additionalItems", "patternProperties", "definitions", "dependencies");
    private static final List<String> JUNCTORS = List.of("allOf", "anyOf", "oneOf");
    private static final List<String> REASONS =
            List.of("FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired");

    /** Where a node stands, in the words of the message that it has no type. */
    private enum Level {
        ROOT("at the root"),
        FIELD("for specified object fields"),
        ITEM("for specified array items");

        final String words;

        Level(String words) {
            this.words = words;
        }
    }

    void check(Field root) {
        int before = root.errorCount();
        walk(root, Level.ROOT, (node, level) -> keywords(node));
        if (root.errorCount() > before && hasUnsupportedKeyword(root)) {
            return;
        }
        int afterKeywords = root.errorCount();
        walk(root, Level.ROOT, StructuralRules::structure);
        if (root.errorCount() == afterKeywords) {
            walk(root, Level.ROOT, (node, level) -> defaultValue(node));
        }
        if (root.errorCount() == before) {
            walk(root, Level.ROOT, StructuralRules::compileRules);
        }
    }

    private static boolean hasUnsupportedKeyword(Field root) {
        List<Field> offenders = new ArrayList<>();
        walk(
                root,
                Level.ROOT,
                (node, level) -> UNSUPPORTED.stream().filter(node::has).forEach(key -> offenders.add(node)));
        return !offenders.isEmpty();
    }

    private static void walk(Field node, Level level, BiConsumer<Field, Level> visit) {
        visit.accept(node, level);
        node.at("properties").entries().forEach(property -> walk(property, Level.FIELD, visit));
        if (node.at("additionalProperties").value() instanceof JsonObject) {
            walk(node.at("additionalProperties"), Level.FIELD, visit);
        }
        if (node.at("items").value() instanceof JsonObject) {
            walk(node.at("items"), Level.ITEM, visit);
        }
    }

    private static void keywords(Field node) {
        UNSUPPORTED.forEach(keyword -> node.at(keyword).forbid(keyword + " is not supported"));
        if (node.has("type")) {
            node.at("type").oneOf(TYPES);
        }
        if (node.at("uniqueItems").isTrue()) {
            node.at("uniqueItems")
                    .forbidden("uniqueItems cannot be set to true since the runtime complexity becomes quadratic");
        }
        if (node.has("additionalProperties") && !node.at("additionalProperties").isTrue() && node.has("properties")) {
            node.at("additionalProperties").forbidden("additionalProperties and properties are mutual exclusive");
        }
        if (node.at("items").value() instanceof JsonArray) {
            node.at("items").forbidden("items must be a schema object and not an array");
        }
        if (node.has(Props.PRESERVE_UNKNOWN) && !node.at(Props.PRESERVE_UNKNOWN).isTrue()) {
            node.at(Props.PRESERVE_UNKNOWN).invalid("must be true or undefined");
        }
        node.at("x-kubernetes-map-type").oneOfIfSet("atomic", "granular");
        listType(node);
        for (Field rule : node.at(Props.RULES).items()) {
            rule.at("rule").require("rule is not specified");
            rule.at("reason").ifSet(reason -> reason.oneOf(REASONS));
        }
    }

    private static void listType(Field node) {
        Field listType = node.at(Props.LIST_TYPE);
        if (listType.isSet() && !node.at("type").is("array")) {
            requireType(node, "must be array if x-kubernetes-list-type is specified");
        }
        listType.oneOfIfSet("atomic", "set", "map");
        Field keys = node.at(Props.LIST_KEYS);
        Field items = node.at("items");
        if (!listType.is("map")) {
            if (keys.isSet()) {
                listType.invalid("must be map if x-kubernetes-list-map-keys is non-empty");
            }
            return;
        }
        keys.require("must not be empty if x-kubernetes-list-type is map");
        if (!items.at("type").is("object")) {
            items.at("type").invalid("must be object if parent array's x-kubernetes-list-type is map");
            return;
        }
        for (String key : keys.texts()) {
            Field property = items.at("properties").entry(key);
            if (!property.isSet()) {
                keys.invalid("entries must all be names of item properties");
            } else if (!property.has("default") && !items.at("required").texts().contains(key)) {
                property.at("default")
                        .required(
                                "this property is in x-kubernetes-list-map-keys, so it must have a default or be a required property");
            }
        }
    }

    private static void requireType(Field node, String detail) {
        if (node.at("type").require(detail)) {
            node.at("type").invalid(detail);
        }
    }

    private static void structure(Field node, Level level) {
        Props props = new Props(node.object());
        if (props.isEmbeddedResource() && !props.type().equals("object")) {
            requireType(node, "must be object if x-kubernetes-embedded-resource is true");
        } else if (!props.preservesUnknownFields()
                && !node.at(Props.INT_OR_STRING).isTrue()) {
            node.at("type").require("must not be empty " + level.words);
        }
        if (props.type().equals("array")) {
            node.at("items").requireSet("must be specified");
        }
        node.at("pattern").ifSet(StructuralRules::pattern);
        if (level == Level.ROOT) {
            root(node);
        }
        if (!node.at(Props.INT_OR_STRING).isTrue()) {
            alternativesOf(node).forEach(alternative -> valueValidation(alternative, node, level == Level.ROOT));
        }
    }

    private static void pattern(Field pattern) {
        try {
            Regexes.compile(pattern.text(), pattern.work());
        } catch (BadInputException e) {
            pattern.invalid("must be a valid regular expression, but isn't: " + e.getMessage());
        }
    }

    private static void root(Field node) {
        if (node.has("type") && !node.at("type").is("object")) {
            node.at("type").invalid("must be object at the root");
        }
        node.at("additionalProperties").forbid("must not be used at the root");
        Field metadata = node.at("properties").entry("metadata");
        JsonObject rest = metadata.object().without("type").without("default");
        if (!rest.without("properties").isEmpty()
                || !rest.object("properties")
                        .without("name")
                        .without("generateName")
                        .isEmpty()) {
            metadata.forbidden(
                    "must not specify anything other than name and generateName, but metadata is implicitly specified");
        }
    }

    private static List<Field> alternativesOf(Field node) {
        List<Field> alternatives = new ArrayList<>();
        JUNCTORS.forEach(junctor -> alternatives.addAll(node.at(junctor).items()));
        node.at("not").ifSet(alternatives::add);
        return alternatives;
    }

    /** Inside anyOf and its like a schema may only constrain values; the structure is declared outside. */
    private static void valueValidation(Field node, Field declared, boolean mustBeDeclared) {
        Stream.of("type", "title", "description").forEach(key -> node.at(key).forbid("must be empty to be structural"));
        Stream.of("default", "additionalProperties")
                .forEach(key -> node.at(key).forbid("must be undefined to be structural"));
        node.at("nullable").forbid("must be false to be structural");
        node.at("pattern").ifSet(StructuralRules::pattern);
        for (Field property : node.at("properties").entries()) {
            Field counterpart = declared.at("properties").entry(property.key());
            boolean isDeclared =
                    !mustBeDeclared || counterpart.requireSet("because it is defined in " + property.path());
            valueValidation(property, counterpart, mustBeDeclared && isDeclared);
        }
        node.at("items").ifSet(items -> valueValidation(items, declared.at("items"), mustBeDeclared));
        alternativesOf(node).forEach(alternative -> valueValidation(alternative, declared, mustBeDeclared));
    }

    private void defaultValue(Field node) {
        Field given = node.at("default");
        if (!given.isSet()) {
            return;
        }
        Props props = new Props(node.object());
        List<String> unknown = new ArrayList<>();
        Coercion.ofValue(props, given.value(), unknown::add, node.work());
        if (!unknown.isEmpty()) {
            given.invalid("must not have unknown fields");
        }
        FieldErrors found = new FieldErrors();
        ValueValidation.check(props, given.value(), JsonNull.NULL, "", found);
        for (FieldErrors.FieldError error : found.all()) {
            String field = given.path() + (error.field().equals("<nil>") ? "" : "." + error.field());
            errors.add(error.reason(), field, error.message(), "");
        }
    }

    private static void compileRules(Field node, Level level) {
        for (Field rule : node.at(Props.RULES).items()) {
            CelEnvironment environment =
                    RuleValidation.environment(new Props(node.object()), level == Level.ROOT, rule.object());
            compile(
                    environment,
                    rule,
                    "rule",
                    "bool",
                    "compilation failed: ",
                    "cel expression must evaluate to a bool");
            if (rule.has("messageExpression")) {
                compile(
                        environment,
                        rule,
                        "messageExpression",
                        "string",
                        "messageExpression compilation failed: ",
                        "messageExpression must evaluate to a string");
            }
        }
    }

    private static void compile(
            CelEnvironment environment, Field rule, String field, String type, String failed, String mistyped) {
        try {
            if (!environment.compile(rule.at(field).text(), rule.work()).mayReturn(type)) {
                rule.at(field).invalid(rule.value(), mistyped);
            }
        } catch (NotSimulatedException e) {
            throw e;
        } catch (BadInputException e) {
            rule.at(field).invalid(rule.value(), failed + e.getMessage());
        }
    }
}
