package dev.kubesim.engine.apiserver.validation;

import com.google.common.base.Ascii;
import dev.kubesim.engine.model.GoStrings;
import dev.kubesim.engine.model.JsonObject;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Values as Kubernetes' messages show them, which is Go's encoding of its own structures. */
public final class Shown {
    private Shown() {}

    /** The fields that are present, in this order. */
    public static String ordered(JsonObject object, String... keys) {
        return Stream.of(keys)
                .filter(object::has)
                .map(key -> GoStrings.quote(key) + ":" + object.get(key))
                .collect(Collectors.joining(",", "{", "}"));
    }

    /**
     * One of the server's internal structures, whose fields are capitalised and never left out.
     *
     * @param keysAndZeros each field's name, then the JSON text that stands for it when it is absent
     */
    public static String internal(JsonObject object, String... keysAndZeros) {
        StringJoiner fields = new StringJoiner(",", "{", "}");
        for (int index = 0; index < keysAndZeros.length; index += 2) {
            String key = keysAndZeros[index];
            fields.add(GoStrings.quote(Ascii.toUpperCase(key.charAt(0)) + key.substring(1)) + ":"
                    + (object.has(key) ? object.get(key) : keysAndZeros[index + 1]));
        }
        return fields.toString();
    }

    public static String list(Field list, Function<JsonObject, String> item) {
        return list.isSet()
                ? list.value().asArray().view(item).stream().collect(Collectors.joining(",", "[", "]"))
                : "null";
    }

    public static String selector(Field selector) {
        if (!selector.isSet()) {
            return "null";
        }
        StringJoiner fields = new StringJoiner(",", "{", "}");
        if (!selector.at("matchLabels").isEmpty()) {
            fields.add("\"matchLabels\":" + selector.at("matchLabels").value());
        }
        if (!selector.at("matchExpressions").isEmpty()) {
            fields.add("\"matchExpressions\":" + selector.at("matchExpressions").value());
        }
        return fields.toString();
    }
}
