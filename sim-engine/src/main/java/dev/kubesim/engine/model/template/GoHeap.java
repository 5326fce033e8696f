package dev.kubesim.engine.model.template;

import static dev.kubesim.engine.model.template.GoNil.NIL;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Equivalence;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.RawText;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Templates' values as data, for work that goes on in a later step. Each map and list is one cell, to which others
 * refer by its number, so what was shared is shared again.
 */
public final class GoHeap {
    private static final int NANOS_PER_VALUE = 300;

    private GoHeap() {}

    /** @param files every run of bytes that the values may hold, which are not stored again */
    public static JsonArray save(GoList root, List<Bytes> files, Work work) {
        return new Saving(files, work).run(root);
    }

    public static GoList load(JsonArray cells, List<Bytes> files, Work work) {
        return new Loading(files, work).run(cells);
    }

    private static final class Saving {
        private final Map<Equivalence.Wrapper<Object>, Integer> numbers = new LinkedHashMap<>();
        private final Map<Equivalence.Wrapper<Object>, Integer> files = new LinkedHashMap<>();
        private final List<Object> found = new ArrayList<>();
        private final Work work;

        Saving(List<Bytes> allFiles, Work work) {
            this.work = work;
            for (int index = 0; index < allFiles.size(); index++) {
                files.put(Equivalence.identity().wrap(allFiles.get(index)), index);
            }
        }

        /** A list's cell is its items. A map's is an object with its zero, and its keys and values in turn. */
        JsonArray run(GoList root) {
            value(root);
            List<Json> cells = new ArrayList<>();
            while (cells.size() < found.size()) {
                Object next = found.get(cells.size());
                cells.add(
                        next instanceof GoMap map
                                ? JsonObject.of(
                                        "zero",
                                        value(map.zero()),
                                        "isNil",
                                        map.isNil(),
                                        "entries",
                                        pairs(map.entries()))
                                : JsonArray.copyOf(((GoList) next)
                                        .items().stream().map(this::value).toList()));
            }
            return JsonArray.copyOf(cells);
        }

        private JsonArray pairs(Map<String, Object> entries) {
            List<Json> pairs = new ArrayList<>();
            entries.forEach((key, entry) -> Collections.addAll(pairs, value(key), value(entry)));
            return JsonArray.copyOf(pairs);
        }

        private Json value(Object value) {
            work.charge(NANOS_PER_VALUE + (value instanceof String text ? 8L * text.length() : 0));
            if (value instanceof GoMap map) {
                return JsonArray.of("map", number(map.entries(), map), map.type());
            } else if (value instanceof GoList list) {
                return JsonArray.of("list", number(list.items(), list), list.type(), list.isNil());
            } else if (value instanceof GoInteger integer) {
                return JsonArray.of("integer", integer.value(), integer.type());
            } else if (value instanceof Double number) {
                return JsonArray.of("float", Double.doubleToLongBits(number));
            } else if (value instanceof GoBytes bytes) {
                return JsonArray.of(
                        "bytes", files.getOrDefault(Equivalence.identity().wrap(bytes.bytes()), -1));
            } else if (value instanceof GoStruct struct) {
                return JsonArray.of(
                        "struct",
                        pairs(struct.fields()),
                        struct.type(),
                        value(struct.text()),
                        value(struct.printed()),
                        struct.json());
            } else if (value instanceof String text && !Texts.isWellFormed(text)) {
                return JsonArray.of("raw", Base64.getEncoder().encodeToString(RawText.encode(text)));
            }
            return value == NIL ? JsonNull.NULL : Json.of(value);
        }

        private int number(Object content, Object holder) {
            return numbers.computeIfAbsent(Equivalence.identity().wrap(content), unseen -> {
                found.add(holder);
                return found.size() - 1;
            });
        }
    }

    private static final class Loading {
        private final List<Bytes> files;
        private final Work work;
        private final Map<Integer, GoMap> maps = new TreeMap<>();
        private final Map<Integer, List<Object>> lists = new TreeMap<>();

        Loading(List<Bytes> files, Work work) {
            this.files = files;
            this.work = work;
        }

        GoList run(JsonArray cells) {
            work.charge((long) NANOS_PER_VALUE * cells.size());
            for (int number = 0; number < cells.size(); number++) {
                if (cells.get(number) instanceof JsonObject map) {
                    Object zero = value(map.get("zero"));
                    maps.put(
                            number,
                            map.bool("isNil") ? GoMap.nil(GoMap.OF_ANY, zero) : GoMap.empty(GoMap.OF_ANY, zero));
                } else {
                    lists.put(number, new ArrayList<>());
                }
            }
            maps.forEach((number, map) ->
                    map.entries().putAll(pairs(cells.get(number).asObject().array("entries"))));
            lists.forEach((number, items) -> cells.get(number).asArray().forEach(item -> items.add(value(item))));
            return GoList.of(requireNonNull(lists.get(0)));
        }

        private Map<String, Object> pairs(JsonArray pairs) {
            Map<String, Object> entries = new LinkedHashMap<>();
            for (int index = 0; index < pairs.size(); index += 2) {
                entries.put((String) value(pairs.get(index)), value(pairs.get(index + 1)));
            }
            return entries;
        }

        private Object value(Json saved) {
            work.charge(NANOS_PER_VALUE
                    + (saved instanceof JsonString text ? text.value().length() : 0));
            if (!(saved instanceof JsonArray parts)) {
                return GoJson.lazily(saved);
            }
            long number = parts.get(1) instanceof JsonNumber given ? given.longValue() : 0;
            String type = parts.size() > 2 ? parts.get(2).asText() : "";
            return switch (parts.get(0).asText()) {
                case "map" -> requireNonNull(maps.get((int) number)).as(type);
                case "list" ->
                    new GoList(
                            requireNonNull(lists.get((int) number)),
                            type,
                            parts.get(3).equals(JsonBoolean.TRUE));
                case "integer" -> new GoInteger(number, type);
                case "float" -> Double.longBitsToDouble(number);
                case "bytes" -> new GoBytes(number < 0 ? Bytes.EMPTY : files.get((int) number));
                case "struct" ->
                    new GoStruct(
                            type,
                            ImmutableMap.copyOf(pairs(parts.get(1).asArray())),
                            (String) value(parts.get(3)),
                            (String) value(parts.get(4)),
                            parts.get(5));
                default ->
                    RawText.decode(Base64.getDecoder().decode(parts.get(1).asText()));
            };
        }
    }
}
