package dev.kubesim.engine.chaos;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.List;

/**
 * A field that one type of fault takes.
 *
 * @param standard its default, or null's tree where it has none
 */
record Parameter(
        String name, String type, String summary, Json standard, double least, double most, List<String> choices) {
    static Parameter integer(String name, String summary, long standard, long least, long most) {
        return new Parameter(name, "integer", summary, Json.of(standard), (double) least, (double) most, List.of());
    }

    static Parameter number(String name, String summary, double standard, double least, double most) {
        return new Parameter(name, "number", summary, Json.of(standard), least, most, List.of());
    }

    /** Without choices, any text. */
    static Parameter text(String name, String summary, String standard, List<String> choices) {
        return new Parameter(name, "string", summary, Json.of(standard), 0, 0, choices);
    }

    static Parameter structure(String name, String type, String summary) {
        return new Parameter(name, type, summary, JsonNull.NULL, 0, 0, List.of());
    }

    Json in(JsonObject fields) {
        return fields.get(name).isNull() ? standard : fields.get(name);
    }

    /** The prefix is the way to the fields, for the message. */
    void check(JsonObject fields, String prefix) {
        Json value = fields.get(name);
        boolean valid = switch (type) {
            case "string" -> value instanceof JsonString && (choices.isEmpty() || choices.contains(value.asText()));
            case "object" -> value instanceof JsonObject;
            case "array" -> value instanceof JsonArray;
            default ->
                value instanceof JsonNumber number
                        && (number.isIntegral() || type.equals("number"))
                        && number.doubleValue() >= least
                        && number.doubleValue() <= most;
        };
        if (!valid && !value.isNull()) {
            throw new BadInputException(prefix + name + ": must be " + expectation() + ", not "
                    + Texts.truncate(value.toString(), 80, "..."));
        }
    }

    private String expectation() {
        if (!choices.isEmpty()) {
            return "one of " + String.join(", ", choices);
        }
        return (type.equals("string") || type.equals("number") ? "a " : "an ")
                + type
                + (most > 0 ? " from " + Json.of(least) + " to " + Json.of(most) : "");
    }

    /** Checks every field, and refuses one that is not among these. */
    static void checkAll(List<Parameter> parameters, JsonObject fields, String prefix) {
        List<String> names = Lists.transform(parameters, Parameter::name);
        for (String key : fields.keys()) {
            if (!names.contains(key)) {
                throw new BadInputException(
                        prefix + key + ": unknown field; the fields are " + String.join(", ", names));
            }
        }
        parameters.forEach(parameter -> parameter.check(fields, prefix));
    }

    JsonObject toJson() {
        JsonObject json = JsonObject.of("name", name, "type", type, "description", summary)
                .withUnlessEmpty("default", standard)
                .withUnlessEmpty("choices", choices);
        return most > 0 ? json.with("minimum", least).with("maximum", most) : json;
    }
}
