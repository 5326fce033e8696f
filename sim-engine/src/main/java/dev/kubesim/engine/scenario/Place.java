package dev.kubesim.engine.scenario;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A value in a scenario's file, and the way to it. */
record Place(String source, List<Object> path, Json value) {
    Place field(String name) {
        return child(name, object().get(name));
    }

    List<Place> items() {
        JsonArray items = value.asArray();
        return IntStream.range(0, items.size())
                .mapToObj(index -> child(index, items.get(index)))
                .toList();
    }

    private Place child(Object step, Json child) {
        return new Place(source, ImmutableList.builder().addAll(path).add(step).build(), child);
    }

    /** The same place with another value. */
    Place holding(Json other) {
        return new Place(source, path, other);
    }

    /** "objectives[0].points"; "" for the whole file. */
    String pathText() {
        String steps = path.stream()
                .map(step -> step instanceof Integer ? "[" + step + "]" : "." + step)
                .collect(Collectors.joining());
        return steps.isEmpty() ? "" : steps.substring(1);
    }

    JsonObject object() {
        return value.asObject();
    }

    /** Runs a reader of this value, and gives whatever it refuses this place's line. */
    <T> T read(Supplier<T> reader) {
        try {
            return reader.get();
        } catch (BadInputException refusal) {
            throw error(String.valueOf(refusal.getMessage()));
        }
    }

    /** "line 12: objectives[0].points: must be an integer". */
    BadInputException error(String problem) {
        return error(SourceLines.of(source, path), problem);
    }

    /** The same for one field in an expression, which may span lines. */
    BadInputException errorAt(String field, String problem) {
        return error(SourceLines.ofField(source, path, field), problem);
    }

    private BadInputException error(OptionalInt line, String problem) {
        return new BadInputException((line.isPresent() ? "line " + line.getAsInt() + ": " : "")
                + (path.isEmpty() ? "" : pathText() + ": ")
                + problem);
    }
}
