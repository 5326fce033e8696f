package dev.kubesim.engine.model.template;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Turns trees into a template's values and back, as Go's encoding/json does. */
public final class GoJson {
    private GoJson() {}

    /** As Kubernetes decodes an object: a whole number is an int64. */
    public static Object lazily(Json value) {
        if (value instanceof JsonObject object) {
            return GoMap.lazily(object);
        } else if (value instanceof JsonArray array) {
            return GoList.of(array.items().stream().map(GoJson::lazily).toList());
        }
        return scalar(value, true);
    }

    /** As plain Go decodes: every number is a float64. */
    public static Object decode(Json value, TemplateBudget budget) {
        return decode(value, JsonNull.NULL, budget);
    }

    /** @param integers a tree of the same shape, which has a number wherever one is to be an int64 */
    public static Object decode(Json value, Json integers, TemplateBudget budget) {
        if (value instanceof JsonObject object) {
            budget.allocateEntries(1 + object.size());
            GoMap map = GoMap.empty();
            object.forEach((key, field) -> {
                budget.charge(map.nanosToFind(key));
                map.put(key, decode(field, integers.asObject().get(key), budget));
            });
            return map;
        } else if (value instanceof JsonArray array) {
            budget.allocateItems(4 + array.size());
            List<Object> items = new ArrayList<>();
            for (int index = 0; index < array.size(); index++) {
                Json marks =
                        index < integers.asArray().size() ? integers.asArray().get(index) : JsonNull.NULL;
                items.add(decode(array.get(index), marks, budget));
            }
            return GoList.of(items);
        }
        return scalar(value, integers instanceof JsonNumber);
    }

    private static Object scalar(Json value, boolean keepsIntegers) {
        if (value instanceof JsonNumber number) {
            return keepsIntegers && number.isIntegral() ? GoInteger.int64(number.longValue()) : number.doubleValue();
        }
        return value instanceof JsonBoolean flag ? flag.value() : value.isNull() ? NIL : value.asText();
    }

    /** Pays also for writing the tree out with an indent. */
    public static Json encode(Object value, TemplateBudget budget) {
        return encode(value, budget, 0);
    }

    private static Json encode(Object value, TemplateBudget budget, int depth) {
        GoTypes.checkDepth(depth);
        budget.charge(60);
        budget.allocate(8 + 2L * depth);
        if (GoTypes.isNil(value)) {
            return JsonNull.NULL;
        } else if (value instanceof GoMap map) {
            Map<String, Json> fields = new TreeMap<>();
            map.entries().forEach((key, entry) -> {
                budget.charge(100 + map.nanosToFind(key));
                fields.put(text(key, budget), encode(entry, budget, depth + 1));
            });
            return JsonObject.copyOf(fields);
        } else if (value instanceof GoList list) {
            List<Json> items = new ArrayList<>();
            list.items().forEach(item -> items.add(encode(item, budget, depth + 1)));
            return JsonArray.copyOf(items);
        } else if (value instanceof GoBytes bytes) {
            budget.allocate(2L * bytes.bytes().size());
            return Json.of(Base64.getEncoder().encodeToString(bytes.bytes().toArray()));
        } else if (value instanceof GoStruct struct) {
            budget.allocate(struct.text().length());
            return struct.json();
        } else if (value instanceof Double number && !Double.isFinite(number)) {
            throw new BadInputException("json: unsupported value: " + GoFloats.shortest(number));
        }
        return value instanceof String text
                ? Json.of(text(text, budget))
                : Json.of(value instanceof GoInteger integer ? (Object) integer.value() : value);
    }

    private static String text(String text, TemplateBudget budget) {
        budget.allocate(text.length());
        budget.charge(2L * text.length());
        return Texts.wellFormed(text);
    }
}
