package dev.kubesim.engine.program.chart;

import com.google.common.collect.Maps;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.model.template.GoInteger;
import dev.kubesim.engine.model.template.GoJson;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.program.sprig.JsonScanner;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.SavedText;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The values that a user gave.
 *
 * @param tree what a release stores
 * @param integers the same shape, with a number wherever {@code --set} gave an int64. Every other number is a float64,
 *     which is why a million from a file prints as 1e+06.
 */
public record UserValues(JsonObject tree, JsonObject integers) {
    public static final UserValues EMPTY = of(JsonObject.EMPTY);

    public static UserValues of(JsonObject tree) {
        return new UserValues(tree, JsonObject.EMPTY);
    }

    /** With a file of {@code -f} on top. Files come before any flag that sets a value. */
    public UserValues withFile(String name, Bytes content, Work work) {
        try {
            return new UserValues(merged(tree, parseDocuments(SavedText.decode(content), work), work), integers);
        } catch (BadInputException e) {
            throw new BadInputException("failed to parse " + name + ": " + e.getMessage(), e);
        }
    }

    /** @param readFile for {@code --set-file} */
    public UserValues with(SetFlag flag, String argument, Function<String, Bytes> readFile, Work work) {
        boolean isWholeObject = flag == SetFlag.JSON && argument.strip().startsWith("{");
        TemplateBudget budget = ChartValues.budget(work);
        try {
            if (isWholeObject) {
                return new UserValues(
                        merged(tree, JsonScanner.parse(argument, work).asObject(), work), integers);
            }
            GoMap values = toGo(budget);
            new SetParser(flag, argument, readFile, budget).parseInto(values);
            return fromGo(values, budget);
        } catch (BadInputException e) {
            String cause = flag == SetFlag.JSON ? (isWholeObject ? " JSON: " : " ") + argument : ": " + e.getMessage();
            throw new BadInputException("failed parsing " + flag.flag() + " data" + cause, e);
        }
    }

    /** These over those of an earlier revision. A null here removes what was there. */
    public UserValues over(JsonObject earlier, ChartHost host) {
        TemplateBudget budget = ChartValues.budget(host);
        GoMap values = toGo(budget);
        new Coalescing(host, budget).fill(values, (GoMap) GoJson.decode(earlier, budget), "", false);
        return fromGo(values, budget);
    }

    GoMap toGo(TemplateBudget budget) {
        return (GoMap) GoJson.decode(tree, integers, budget);
    }

    private static UserValues fromGo(GoMap values, TemplateBudget budget) {
        return new UserValues(
                GoJson.encode(values, budget).asObject(), integersOf(values).asObject());
    }

    private static Json integersOf(Object value) {
        if (value instanceof GoMap map) {
            Map<String, Json> marks = new TreeMap<>(Maps.transformValues(map.entries(), UserValues::integersOf));
            marks.values().removeIf(Json::isNull);
            return marks.isEmpty() ? JsonNull.NULL : JsonObject.copyOf(marks);
        } else if (value instanceof GoList list) {
            return JsonArray.copyOf(
                    list.items().stream().map(UserValues::integersOf).toList());
        }
        return value instanceof GoInteger ? Json.of(1) : JsonNull.NULL;
    }

    /** A file of values. Each of its documents goes on top of those before. */
    static JsonObject parseDocuments(String text, Work work) {
        List<String> documents;
        try {
            documents = YamlText.split(text);
        } catch (BadInputException e) {
            throw new BadInputException("error reading yaml document: " + e.getMessage(), e);
        }
        JsonObject values = JsonObject.EMPTY;
        for (String document : documents) {
            try {
                values = merged(values, StructType.parseMap(document, GoMap.OF_ANY, work), work);
            } catch (BadInputException e) {
                throw new BadInputException("cannot unmarshal yaml document: " + e.getMessage(), e);
            }
        }
        return values;
    }

    private static JsonObject merged(JsonObject base, JsonObject top, Work work) {
        work.charge(200L * (base.size() + top.size()));
        return base.withAll(top.mapValues(
                (key, value) -> value instanceof JsonObject inner && base.get(key) instanceof JsonObject under
                        ? merged(under, inner, work)
                        : value));
    }
}
