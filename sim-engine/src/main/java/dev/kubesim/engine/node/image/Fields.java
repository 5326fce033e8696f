package dev.kubesim.engine.node.image;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one object of an image's entry strictly: a wrong type, a value out of range or an unknown field is refused. */
final class Fields {
    private final String path;
    private final JsonObject object;
    private final Work work;
    private final SortedSet<String> known = new TreeSet<>();

    private Fields(String path, JsonObject object, Work work) {
        this.work = work;
        this.path = path;
        this.object = object;
    }

    static <T> T read(String path, Json value, Function<Fields, T> reader, Work work) {
        if (!(value instanceof JsonObject) && !value.isNull()) {
            throw new BadInputException((path.isEmpty() ? "image" : path) + ": must be an object");
        }
        Fields fields = new Fields(path, value.asObject(), work);
        T result = reader.apply(fields);
        for (String key : fields.object.keys()) {
            if (!fields.known.contains(key)) {
                throw fields.refuse(key, "unknown field; the fields are " + String.join(", ", fields.known));
            }
        }
        return result;
    }

    BadInputException refuse(String key, String cause) {
        return new BadInputException(pathOf(key) + ": " + cause);
    }

    boolean has(String key) {
        return !take(key).isNull();
    }

    String text(String key, String absent) {
        return has(key) ? scalar(key, take(key)) : absent;
    }

    Template template(String key, String absent) {
        try {
            return Template.parse(text(key, absent));
        } catch (IllegalArgumentException malformed) {
            throw refuse(key, String.valueOf(malformed.getMessage()));
        }
    }

    @Nullable
    Pattern pattern(String key, int groups) {
        if (!has(key)) {
            return null;
        }
        String text = text(key, "");
        Pattern pattern;
        try {
            pattern = Regexes.compile(text, work);
        } catch (BadInputException malformed) {
            throw refuse(
                    key,
                    "not a regular expression: "
                            + (malformed.getCause() instanceof PatternSyntaxException syntax
                                    ? syntax.getDescription()
                                    : malformed.getMessage()));
        }
        if (pattern.groupCount() < groups) {
            throw refuse(key, "must capture " + groups + " group(s)");
        }
        return pattern;
    }

    boolean flag(String key) {
        if (has(key) && !(take(key) instanceof JsonBoolean)) {
            throw refuse(key, "must be true or false");
        }
        return object.bool(key);
    }

    int number(String key, int absent, int most) {
        if (!has(key)) {
            return absent;
        }
        if (take(key) instanceof JsonNumber number && number.isIntegral()) {
            if (number.longValue() >= 0 && number.longValue() <= most) {
                return (int) number.longValue();
            }
        }
        throw refuse(key, "must be a whole number from 0 to " + most);
    }

    <E extends Enum<E>> E choice(String key, E absent) {
        List<E> choices = List.of(absent.getDeclaringClass().getEnumConstants());
        List<String> names = Lists.transform(choices, choice -> Ascii.toLowerCase(choice.name()));
        int index = names.indexOf(text(key, names.get(choices.indexOf(absent))));
        if (index < 0) {
            throw refuse(key, "must be one of " + String.join(", ", names));
        }
        return choices.get(index);
    }

    List<String> texts(String key) {
        return items(key).items().stream().map(item -> scalar(key, item)).toList();
    }

    <T> T object(String key, Function<Fields, T> reader) {
        return read(pathOf(key), take(key), reader, work);
    }

    <T> List<T> objects(String key, Function<Fields, T> reader) {
        JsonArray items = items(key);
        return IntStream.range(0, items.size())
                .mapToObj(index -> read(pathOf(key) + "[" + index + "]", items.get(index), reader, work))
                .toList();
    }

    /** An object whose keys are the author's own. The reader is given that object and each key in turn. */
    <T> ImmutableSortedMap<String, T> map(String key, BiFunction<Fields, String, T> reader) {
        return object(key, inner -> {
            SortedMap<String, T> values = new TreeMap<>();
            inner.object.keys().forEach(name -> values.put(name, reader.apply(inner, name)));
            return ImmutableSortedMap.copyOfSorted(values);
        });
    }

    private JsonArray items(String key) {
        if (has(key) && !(take(key) instanceof JsonArray)) {
            throw refuse(key, "must be a list");
        }
        return object.array(key);
    }

    private String scalar(String key, Json value) {
        if (value instanceof JsonObject || value instanceof JsonArray) {
            throw refuse(key, "must be text");
        }
        return value.asText();
    }

    private Json take(String key) {
        known.add(key);
        return object.get(key);
    }

    private String pathOf(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }
}
