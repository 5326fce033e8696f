package dev.kubesim.engine.insight;

import com.google.re2j.Pattern;
import dev.kubesim.engine.kernel.WorkMeter;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * When a field gets a notice, and its words. fields.yaml describes how one is written.
 *
 * @param subject what the message calls the field; "" for its value
 * @param at the map, within the field, whose keys it is for; "" if it is for the field's own value
 * @param showsValue whether only some values are noticed, so that the message must say which
 */
record FieldRule(
        String subject, String at, Predicate<String> key, Predicate<String> value, boolean showsValue, String says) {
    private static final int MAX_SHOWN_LENGTH = 100;
    private static final long NANOS_PER_CHARACTER = 50;

    /** Takes a text, a rule, or a list of rules. */
    static List<FieldRule> read(String field, Json written) {
        if (written instanceof JsonArray several) {
            return several.view(each -> read(field, each).get(0));
        }
        JsonObject rule = written instanceof JsonObject whole ? whole : JsonObject.of("says", written);
        Predicate<String> value = rule.has("when") ? Pattern.compile(rule.string("when"))::matches : any -> true;
        return List.of(new FieldRule(
                rule.string("as", field.equals("kind") ? "" : field),
                rule.string("at"),
                Pattern.compile(rule.string("key"))::matches,
                value,
                rule.has("when") && !rule.has("as"),
                rule.string("says")));
    }

    boolean isAlwaysMet() {
        return at.isEmpty() && !showsValue;
    }

    /** A list meets it if one of its items does. */
    void check(Json given, WorkMeter meter, Consumer<String> notices) {
        meter.note(NANOS_PER_CHARACTER
                * (given instanceof JsonString text ? text.value().length() : 1));
        if (!at.isEmpty()) {
            given.asObject().object(at).forEach((name, text) -> {
                meter.note(NANOS_PER_CHARACTER * name.length());
                if (key.test(name) && value.test(text.asText())) {
                    notices.accept(message(name));
                }
            });
        } else if (given instanceof JsonArray items) {
            items.forEach(item -> check(item, meter, notices));
        } else if (given instanceof JsonObject) {
            notices.accept(message(subject));
        } else if (!given.asText().isEmpty() && value.test(given.asText())) {
            String shown = Texts.truncate(given.asText(), MAX_SHOWN_LENGTH, "...");
            notices.accept(message(subject.isEmpty() ? shown : showsValue ? subject + ": " + shown : subject));
        }
    }

    private String message(String about) {
        return (about.contains(": ") ? "\"" + about + "\"" : about) + " is not simulated: " + says;
    }
}
