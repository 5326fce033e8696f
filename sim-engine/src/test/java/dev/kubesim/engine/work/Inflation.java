package dev.kubesim.engine.work;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes small inputs large. */
final class Inflation {
    private static final Pattern REPEAT = Pattern.compile("⟦([^⟧]*)⟧(?:/(\\d+))?");
    private static final List<String> IDENTITIES = List.of(
            "name",
            "key",
            "path",
            "mountPath",
            "devicePath",
            "port",
            "containerPort",
            "nodePort",
            "hostPort",
            "uid",
            "topologyKey",
            "host",
            "conditionType");
    private static final List<String> MAPS = List.of(
            "labels",
            "annotations",
            "matchLabels",
            "nodeSelector",
            "data",
            "stringData",
            "hard",
            "parameters",
            "limits",
            "requests",
            "properties",
            "capacity",
            "attributes");
    private static final List<String> FILLERS =
            List.of("a", "a.", "a/", "0", " ", "ß", "a:", "[", "$(", "a\n", "*,", "-");

    private Inflation() {}

    /**
     * {@code ⟦text⟧} is the text so many times, and {@code ⟦text⟧/8} an eighth of that. In it, {@code #} counts, and
     * {@code §} does so with words that all have one hash.
     */
    static String text(String template, int size) {
        return REPEAT.matcher(template)
                .replaceAll(repeat -> Matcher.quoteReplacement(
                        IntStream.range(0, size / (repeat.group(2) == null ? 1 : Integer.parseInt(repeat.group(2))))
                                .mapToObj(index -> repeat.group(1)
                                        .replace("#", Integer.toString(index))
                                        .replace("§", colliding(index)))
                                .collect(Collectors.joining())));
    }

    private static String colliding(int index) {
        return IntStream.range(0, 16)
                .mapToObj(bit -> (index >> bit & 1) == 0 ? "an" : "c0")
                .collect(Collectors.joining());
    }

    /** Grows one of an object's lists, maps and strings, and another less. A seed picks the same at any size. */
    static Json object(Json sample, int size, long seed) {
        RandomStream random = new RandomStream(seed);
        List<List<Object>> places = new ArrayList<>();
        findPlaces(sample, List.of(), random.nextInt(3) == 0, places);
        Json result = sample;
        for (int count : places.isEmpty() ? List.<Integer>of() : List.of(size / 25, size)) {
            result = grow(result, random.pick(places), count, random);
        }
        return result;
    }

    private static void findPlaces(Json value, List<Object> path, boolean ofStrings, List<List<Object>> places) {
        boolean isList = !value.asArray().isEmpty()
                || (!value.asObject().isEmpty()
                        && MAPS.contains(Iterables.getLast(path, "").toString()));
        if (ofStrings ? value instanceof JsonString && path.size() > 1 : isList) {
            places.add(path);
        }
        value.asObject()
                .forEach((key, part) -> findPlaces(
                        part, ImmutableList.builder().addAll(path).add(key).build(), ofStrings, places));
        for (int index = 0; index < value.asArray().size(); index++) {
            findPlaces(
                    value.asArray().get(index),
                    ImmutableList.builder().addAll(path).add(index).build(),
                    ofStrings,
                    places);
        }
    }

    private static Json grow(Json value, List<Object> path, int size, RandomStream random) {
        if (!path.isEmpty() && path.get(0) instanceof String key) {
            return value.asObject()
                    .with(key, grow(value.asObject().get(key), path.subList(1, path.size()), size, random));
        } else if (value instanceof JsonString text) {
            return Json.of(text.value() + random.pick(FILLERS).repeat(50 * size) + random.pick(List.of("", "!")));
        } else if (value instanceof JsonObject map) {
            Map<String, Json> fields = new TreeMap<>(map.toMap());
            IntStream.range(0, size).forEach(index -> fields.put(map.keyAt(0) + index, map.valueAt(0)));
            return JsonObject.copyOf(fields);
        }
        List<Json> items = new ArrayList<>(value.asArray().items());
        if (path.isEmpty()) {
            boolean differ = random.nextInt(4) > 0;
            Json model = random.pick(items);
            IntStream.range(items.size(), size).forEach(index -> items.add(differ ? varied(model, index) : model));
        } else if (path.get(0) instanceof Integer index) {
            items.set(index, grow(items.get(index), path.subList(1, path.size()), size, random));
        }
        return Json.of(items);
    }

    private static Json varied(Json item, int index) {
        if (item instanceof JsonObject object) {
            return object.mapValues((key, value) -> IDENTITIES.contains(key) ? varied(value, index) : value);
        }
        return item instanceof JsonString text
                ? Json.of(text.value() + index)
                : item instanceof JsonNumber number ? Json.of(number.longValue() + index) : item;
    }
}
