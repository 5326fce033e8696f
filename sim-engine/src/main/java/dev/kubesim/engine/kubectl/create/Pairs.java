package dev.kubesim.engine.kubectl.create;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** Reads the {@code key=value} pairs of flags. */
final class Pairs {
    private Pairs() {}

    /** "app=web,tier=front". */
    static JsonObject labels(String specification) {
        JsonObject labels = JsonObject.EMPTY;
        for (String pair : Splitter.on(',').split(specification)) {
            List<String> halves = Splitter.on('=').splitToList(pair);
            if (halves.size() != 2) {
                throw new BadInputException("unexpected label spec: " + pair);
            } else if (halves.get(0).isEmpty()) {
                throw new BadInputException("unexpected empty label key");
            }
            labels = labels.with(halves.get(0), halves.get(1));
        }
        return labels;
    }

    static JsonObject annotations(List<String> pairs) {
        JsonObject annotations = JsonObject.EMPTY;
        for (String pair : pairs) {
            int equals = pair.indexOf('=');
            if (equals <= 0) {
                throw new BadInputException("invalid annotation format: " + pair);
            }
            annotations = annotations.with(pair.substring(0, equals), pair.substring(equals + 1));
        }
        return annotations;
    }

    static int integer(String text) {
        Integer value = Ints.tryParse(text);
        if (value == null) {
            throw new BadInputException("strconv.Atoi: parsing " + GoStrings.quote(text) + ": invalid syntax");
        }
        return value;
    }

    /** A number where it is one, and otherwise a name or a percentage. */
    static Json integerOrText(String text) {
        Integer value = Ints.tryParse(text);
        return Json.of(value == null ? text : value);
    }
}
