package dev.kubesim.engine.apiserver.custom;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.cel.CelEnvironment;
import dev.kubesim.engine.model.cel.CelProgram;
import dev.kubesim.engine.text.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Runs a schema's {@code x-kubernetes-validations}. */
final class RuleValidation {
    /** Kubernetes' budget for all the rules of one object. */
    private static final long MAX_COST = 10_000_000;

    /** Setting up an evaluation is work too, however little its expression does. */
    private static final long COST_OF_CALL = 100;

    /** After errors of these kinds a rule could meet values that its types and costs did not allow for. */
    private static final List<String> BLOCKING = List.of(
            "FieldValueNotSupported",
            "FieldValueRequired",
            "FieldValueTooLong",
            "FieldValueTooMany",
            "FieldValueTypeInvalid");

    private static final JsonObject STRING = JsonObject.of("type", "string");
    private static final JsonObject RESOURCE_PROPERTIES = JsonObject.of("apiVersion", STRING, "kind", STRING)
            .with(
                    "metadata",
                    JsonObject.of(
                            "type", "object", "properties", JsonObject.of("name", STRING, "generateName", STRING)));

    private record Place(JsonObject schema, boolean isRoot, JsonObject rule) {}

    /** Looking a program up compares schemas, which is too slow to do for each item of a list. */
    private final Map<Place, CelProgram> programs = new LinkedHashMap<>();

    private final FieldErrors errors;
    private long cost;

    RuleValidation(FieldErrors errors) {
        this.errors = errors;
    }

    /** The variables of a rule on this node. Of a whole object's metadata, rules see only the name. */
    static CelEnvironment environment(Props schema, boolean isRoot, JsonObject rule) {
        JsonObject self = isRoot || schema.isEmbeddedResource()
                ? schema.json().update("properties", properties -> properties.withAll(RESOURCE_PROPERTIES))
                : schema.json();
        CelEnvironment environment = CelEnvironment.of().with("self", self);
        return rule.bool("optionalOldSelf")
                ? environment.withOptional("oldSelf", self)
                : environment.with("oldSelf", self);
    }

    void check(Props schema, JsonObject object, Json old) {
        if (errors.all().stream().anyMatch(error -> BLOCKING.contains(error.reason()))) {
            errors.invalid(
                    "<nil>",
                    null,
                    "some validation rules were not checked because the object was invalid; correct the existing errors to complete validation");
        } else {
            value(schema, object, old, "");
        }
    }

    private void value(Props schema, Json value, Json old, String path) {
        if (value.isNull() || cost > MAX_COST) {
            return;
        }
        errors.work().charge(200 + path.length() / 2 + 50L * value.asObject().size());
        for (JsonObject rule : schema.json().objects(Props.RULES)) {
            rule(schema, rule, value, old, path);
            if (cost > MAX_COST) {
                errors.invalid(
                        ValueValidation.shown(path),
                        schema.type(),
                        "validation failed due to running out of cost budget, no further validation rules will be run");
                return;
            }
        }
        value.asObject()
                .forEach((key, part) -> schema.child(key).ifPresent(child -> {
                    String step = schema.hasProperty(key) ? (path.isEmpty() ? "" : ".") + key : "[" + key + "]";
                    value(child, part, old.asObject().get(key), path + step);
                }));
        UnaryOperator<Json> formerSelf = schema.correlation(old, errors.work());
        JsonArray items = value.asArray();
        for (int index = 0; index < items.size(); index++) {
            value(schema.items(), items.get(index), formerSelf.apply(items.get(index)), path + "[" + index + "]");
        }
    }

    private void rule(Props schema, JsonObject rule, Json value, Json old, String path) {
        Place place = new Place(schema.json(), path.isEmpty(), rule);
        CelEnvironment environment = environment(schema, path.isEmpty(), rule);
        errors.work()
                .charge(1000L
                        + rule.string("message").length()
                        + (path.isEmpty() || schema.isEmbeddedResource()
                                ? 500L * schema.json().object("properties").size()
                                : 0));
        Map<String, Json> variables =
                old.isNull() ? ImmutableMap.of("self", value) : ImmutableMap.of("self", value, "oldSelf", old);
        String name = rule.string("message", rule.string("rule")).strip();
        try {
            CelProgram program =
                    programs.computeIfAbsent(place, unused -> environment.recall(rule.string("rule"), errors.work()));
            boolean applies =
                    program.reads("oldSelf") ? !old.isNull() || rule.bool("optionalOldSelf") : !value.equals(old);
            if (applies && !program.test(variables, errors.work(), this::spend)) {
                String message = computedMessage(environment, rule, variables)
                        .orElse(rule.has("message") ? name : "failed rule: " + name);
                report(rule, schema.type(), pathOf(rule, path), message);
            }
        } catch (BadInputException e) {
            errors.invalid(ValueValidation.shown(path), schema.type(), e.getMessage() + " evaluating rule: " + name);
        }
    }

    private void spend(long amount) {
        cost += COST_OF_CALL + amount;
    }

    private Optional<String> computedMessage(CelEnvironment environment, JsonObject rule, Map<String, Json> variables) {
        try {
            return Optional.of(rule.string("messageExpression"))
                    .filter(expression -> !expression.isEmpty())
                    .map(expression -> environment
                            .recall(expression, errors.work())
                            .evaluate(variables, errors.work(), this::spend)
                            .asText()
                            .strip())
                    .filter(message -> !message.isEmpty() && !message.contains("\n"));
        } catch (BadInputException e) {
            // A message that cannot be computed gives way to the fixed one.
            return Optional.empty();
        }
    }

    private static String pathOf(JsonObject rule, String path) {
        String below = rule.string("fieldPath").replace("['", "[").replace("']", "]");
        return ValueValidation.shown(CharMatcher.is('.').trimLeadingFrom(path + below));
    }

    private void report(JsonObject rule, String type, String field, String message) {
        switch (rule.string("reason")) {
            case "FieldValueForbidden" -> errors.forbidden(field, message);
            case "FieldValueRequired" -> errors.required(field, message);
            case "FieldValueDuplicate" -> errors.duplicate(field, type);
            default -> errors.invalid(field, type, message);
        }
    }
}
