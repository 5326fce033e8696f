package dev.kubesim.engine.model.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;

/** Go's own functions, which every template may call. */
public final class TemplateFunctions {
    /** A run stops at the argument that decides this one or {@link #OR}. */
    static final TemplateFunction AND = TemplateFunction.lookingUp(1, Iterables::getLast);

    static final TemplateFunction OR = TemplateFunction.lookingUp(1, Iterables::getLast);

    static final ImmutableMap<String, TemplateFunction> BUILT_IN = ImmutableMap.<String, TemplateFunction>builder()
            .put("and", AND)
            .put("or", OR)
            .put("not", TemplateFunction.lookingUp(1, arguments -> !isTrue(arguments.get(0))))
            .put("eq", TemplateFunction.of(2, TemplateFunctions::equalsAny))
            .put("ne", TemplateFunction.of(2, arguments -> !equalsAny(arguments)))
            .put("lt", TemplateFunction.of(2, arguments -> compare(arguments) < 0))
            .put("le", TemplateFunction.of(2, arguments -> compare(arguments) <= 0))
            .put("gt", TemplateFunction.of(2, arguments -> compare(arguments) > 0))
            .put("ge", TemplateFunction.of(2, arguments -> compare(arguments) >= 0))
            .put("len", TemplateFunction.lookingUp(1, arguments -> length(arguments.get(0))))
            .put("index", TemplateFunction.lookingUp(1, TemplateFunctions::index))
            .put("slice", new TemplateFunction(1, 0, TemplateFunctions::slice))
            .put("print", TemplateFunction.of(0, GoPrinting::print))
            .put("println", TemplateFunction.of(0, GoPrinting::println))
            .put("printf", new TemplateFunction(1, 2000, (arguments, work) -> GoPrinting.printf(arguments)))
            .put("html", TemplateFunction.of(0, arguments -> html(GoPrinting.print(arguments))))
            .put("urlquery", TemplateFunction.of(0, arguments -> URLEncoder.encode(GoPrinting.print(arguments), UTF_8)))
            .buildOrThrow();

    private TemplateFunctions() {}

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

    /** What the first argument holds under the keys and positions that follow it. */
    public static Json index(List<Json> arguments) {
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

    private static Object slice(List<Json> arguments, Work work) {
        Json value = arguments.get(0);
        work.charge(10L * value.asArray().size());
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

    private static String html(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&#34;")
                .replace("'", "&#39;");
    }
}
