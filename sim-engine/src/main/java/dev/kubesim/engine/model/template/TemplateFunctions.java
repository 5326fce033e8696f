package dev.kubesim.engine.model.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The functions that a template may call: Go's own, and kubectl's {@code exists} and {@code base64decode}. */
final class TemplateFunctions {
    record Definition(int fewestArguments, Function<List<Json>, Object> body) {}

    static final ImmutableMap<String, Definition> FUNCTIONS = ImmutableMap.<String, Definition>builder()
            // The caller stops at the argument that decides these two.
            .put("and", new Definition(1, Iterables::getLast))
            .put("or", new Definition(1, Iterables::getLast))
            .put("not", new Definition(1, arguments -> !isTrue(arguments.get(0))))
            .put("eq", new Definition(2, TemplateFunctions::equalsAny))
            .put("ne", new Definition(2, arguments -> !equalsAny(arguments)))
            .put("lt", new Definition(2, arguments -> compare(arguments) < 0))
            .put("le", new Definition(2, arguments -> compare(arguments) <= 0))
            .put("gt", new Definition(2, arguments -> compare(arguments) > 0))
            .put("ge", new Definition(2, arguments -> compare(arguments) >= 0))
            .put("len", new Definition(1, arguments -> length(arguments.get(0))))
            .put("index", new Definition(1, TemplateFunctions::index))
            .put("slice", new Definition(1, TemplateFunctions::slice))
            .put("exists", new Definition(1, TemplateFunctions::pathExists))
            .put("print", new Definition(0, GoPrinting::print))
            .put("println", new Definition(0, GoPrinting::println))
            .put("printf", new Definition(1, GoPrinting::printf))
            .put("html", new Definition(0, arguments -> html(GoPrinting.print(arguments))))
            .put("urlquery", new Definition(0, arguments -> URLEncoder.encode(GoPrinting.print(arguments), UTF_8)))
            .put(
                    "base64decode",
                    new Definition(1, arguments -> decode(arguments.get(0).asText())))
            .buildOrThrow();

    /** These do not go through the maps and lists that they are given. */
    private static final ImmutableSet<String> LOOKING_UP =
            ImmutableSet.of("and", "or", "not", "len", "index", "slice", "exists");

    private TemplateFunctions() {}

    static boolean exists(String name) {
        return FUNCTIONS.containsKey(name);
    }

    static Json call(String name, List<Json> arguments, Work work) {
        Definition definition = requireNonNull(FUNCTIONS.get(name));
        if (arguments.size() < definition.fewestArguments()) {
            throw new BadInputException(
                    "wrong number of args: want " + definition.fewestArguments() + " got " + arguments.size());
        }
        for (Json argument : arguments) {
            if (argument instanceof JsonString || !LOOKING_UP.contains(name)) {
                Trees.charge(work, argument, name.equals("printf") ? 2000 : 100, 20);
            } else {
                work.charge(name.equals("slice") ? 10L * argument.asArray().size() : 10);
            }
        }
        return Json.of(definition.body().apply(arguments));
    }

    static boolean isTrue(Json value) {
        return !JsonObject.EMPTY.withUnlessEmpty("value", value).isEmpty();
    }

    private static boolean equalsAny(List<Json> arguments) {
        Json first = arguments.get(0);
        for (Json other : arguments.subList(1, arguments.size())) {
            if (!first.isNull() && !other.isNull() && !GoValues.typeOf(first).equals(GoValues.typeOf(other))) {
                throw new BadInputException("incompatible types for comparison");
            } else if (first.equals(other)) {
                return true;
            }
        }
        return false;
    }

    private static int compare(List<Json> arguments) {
        Json left = arguments.get(0);
        Json right = arguments.get(1);
        if (left instanceof JsonNumber first && right instanceof JsonNumber second) {
            return Double.compare(first.doubleValue(), second.doubleValue());
        } else if (left instanceof JsonString && right instanceof JsonString) {
            return left.asText().compareTo(right.asText());
        }
        boolean ordered =
                Stream.of(left, right).allMatch(side -> side instanceof JsonString || side instanceof JsonNumber);
        throw new BadInputException(ordered ? "incompatible types for comparison" : "invalid type for comparison");
    }

    private static int length(Json value) {
        if (value instanceof JsonString string) {
            return Bytes.utf8(string.value()).size();
        } else if (value instanceof JsonObject || value instanceof JsonArray) {
            return value.asObject().size() + value.asArray().size();
        }
        throw new BadInputException(value.isNull() ? "len of nil pointer" : "len of type " + GoValues.typeOf(value));
    }

    private static Json index(List<Json> arguments) {
        Json value = arguments.get(0);
        for (Json key : arguments.subList(1, arguments.size())) {
            if (value instanceof JsonObject object) {
                value = key instanceof JsonObject || key instanceof JsonArray
                        ? JsonNull.NULL
                        : object.get(key.asText());
            } else if (value instanceof JsonArray array) {
                value = array.get(position(key, array.size() - 1));
            } else {
                throw new BadInputException(
                        value.isNull() ? "index of untyped nil" : "can't index item of type " + GoValues.typeOf(value));
            }
        }
        return value;
    }

    private static Object slice(List<Json> arguments) {
        Json value = arguments.get(0);
        if (!(value instanceof JsonString) && !(value instanceof JsonArray)) {
            throw new BadInputException("can't slice item of type " + GoValues.typeOf(value));
        }
        int end = arguments.size() > 2 ? position(arguments.get(2), length(value)) : length(value);
        int start = arguments.size() > 1 ? position(arguments.get(1), end) : 0;
        return value instanceof JsonArray array
                ? array.items().subList(start, end)
                : Bytes.utf8(value.asText()).slice(start, end).text();
    }

    private static int position(Json index, int highest) {
        if (!(index instanceof JsonNumber number)) {
            throw new BadInputException("cannot index slice/array with type " + GoValues.typeOf(index));
        } else if (number.longValue() < 0 || number.longValue() > highest) {
            throw new BadInputException("index out of range: " + number);
        }
        return (int) number.longValue();
    }

    private static boolean pathExists(List<Json> arguments) {
        try {
            return !index(arguments).isNull();
        } catch (BadInputException absent) {
            return false;
        }
    }

    private static String html(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&#34;")
                .replace("'", "&#39;");
    }

    private static String decode(String text) {
        try {
            return new String(Base64.getDecoder().decode(text), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new BadInputException("base64 decode failed: illegal base64 data", e);
        }
    }
}
