package dev.kubesim.engine.apiserver.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives a tree the form it would have after Go had read it into its structs and written it out again: unknown fields
 * and empty optional ones are gone, those that Go always writes are there, and quantities and times are canonical.
 *
 * <p>Whatever is already in that form comes back as the same instance, so replicas keep sharing their template.
 */
public final class Decoder {
    private static final Json EMPTY_STRING = new JsonString("");
    private static final Json ZERO_QUANTITY = new JsonString("0");

    private final Consumer<String> unknownFields;

    private @Nullable BadInputException firstMismatch;

    /** The way to a value: a field of its {@code owner}, or where that is null a map's key or a list's index. */
    private record Path(@Nullable Path parent, @Nullable Struct owner, String name, int index) {
        static final int NO_INDEX = -1;

        static List<Path> steps(@Nullable Path last) {
            List<Path> steps = new ArrayList<>();
            for (Path step = last; step != null; step = step.parent) {
                steps.add(step);
            }
            return Lists.reverse(steps);
        }
    }

    private Decoder(Consumer<String> unknownFields) {
        this.unknownFields = unknownFields;
    }

    /**
     * Decodes an object.
     *
     * @param known an already decoded tree; parts identical to its parts are skipped, and equal ones become its parts
     * @param unknownFields takes the path of each field that is dropped
     * @throws BadInputException in Go's words, if a value has the wrong type or form
     */
    public static JsonObject decode(Schema schema, Json value, Json known, Consumer<String> unknownFields) {
        Decoder decoder = new Decoder(unknownFields);
        Json decoded = decoder.value(schema, value, known, null);
        // Go reads on after a mismatch, so a later malformed quantity or time is what it reports.
        if (decoder.firstMismatch != null) {
            throw decoder.firstMismatch;
        }
        return decoded.asObject();
    }

    /** Decodes an object and silently drops unknown fields. */
    public static JsonObject decode(Schema schema, Json value) {
        return decode(schema, value, JsonNull.NULL, path -> {});
    }

    private Json value(Schema schema, Json value, Json known, @Nullable Path path) {
        if (value.isNull()) {
            return zero(schema);
        } else if (value == known) {
            return value;
        }
        Json decoded = switch (schema.shape()) {
            case STRUCT ->
                value instanceof JsonObject object ? struct(schema.struct(), object, known.asObject(), path) : null;
            case MAP -> value instanceof JsonObject object ? map(schema, object, known.asObject(), path) : null;
            case LIST -> value instanceof JsonArray array ? list(schema, array, known.asArray(), path) : null;
            case STRING -> value instanceof JsonString ? value : null;
            case BOOLEAN -> value instanceof JsonBoolean ? value : null;
            case DOUBLE -> value instanceof JsonNumber ? value : null;
            case INT32, INT64 -> fits(value, schema.shape()) ? value : null;
            case BYTES -> value instanceof JsonString text ? bytes(text) : null;
            case QUANTITY -> value.equals(known) ? known : Scalars.quantity(value);
            case INT_OR_STRING -> intOrString(value, path);
            case TIME, MICRO_TIME ->
                value.matches(known) ? known : time(value, schema.shape() == Schema.Shape.MICRO_TIME, path);
            case ANY -> value;
        };
        if (decoded == null) {
            noteMismatch(new TypeMismatch(mismatch(value, schema.goType(), path), value, schema.shape()));
            return zero(schema);
        }
        return decoded.matches(known) ? known : decoded;
    }

    private Json struct(Struct struct, JsonObject object, JsonObject known, @Nullable Path path) {
        boolean aligned = object.hasSameKeys(known);
        JsonObject.Editor editor = object.edit();
        for (int index = 0; index < object.size(); index++) {
            String name = object.keyAt(index);
            Json value = object.valueAt(index);
            Json knownValue = aligned ? known.valueAt(index) : known.get(name);
            Field field = struct.field(name);
            if (field == null) {
                unknownFields.accept(pathTo(name, path));
                editor.set(index, null);
            } else if (value != knownValue || value.isNull()) {
                editor.set(index, field(struct, field, value, knownValue, path));
            }
        }
        JsonObject decoded = editor.finish();
        return decoded.isEmpty() ? struct.zero() : withAlwaysWritten(struct, decoded);
    }

    /** Null for a field that Go would not write. */
    private @Nullable Json field(Struct owner, Field field, Json value, Json known, @Nullable Path path) {
        Json result = value.isNull()
                ? absent(field)
                : value(field.schema(), value, known, new Path(path, owner, field.name(), Path.NO_INDEX));
        if (!isEmpty(field, result)) {
            return result;
        }
        return field.isAlwaysWritten() ? absent(field) : null;
    }

    static JsonObject withAlwaysWritten(Struct struct, JsonObject object) {
        JsonObject complete = object;
        for (Field field : struct.alwaysWritten()) {
            if (!complete.has(field.name())) {
                complete = complete.with(field.name(), absent(field));
            }
        }
        return complete;
    }

    /** Storage is protobuf, in which an empty list and an absent one are the same. */
    private static boolean isEmpty(Field field, Json value) {
        if (value.isNull()) {
            return true;
        }
        return switch (field.schema().shape()) {
            case LIST -> value.asArray().isEmpty();
            case MAP -> value.asObject().isEmpty();
            case BYTES -> value.equals(EMPTY_STRING);
            case STRING -> !field.isPointer() && value.asText().isEmpty();
            case BOOLEAN, INT32, INT64, DOUBLE -> !field.isPointer() && value.matches(zero(field.schema()));
            default -> false;
        };
    }

    private static Json absent(Field field) {
        return field.isPointer() || field.schema().shape() == Schema.Shape.BYTES ? JsonNull.NULL : zero(field.schema());
    }

    private static Json zero(Schema schema) {
        return switch (schema.shape()) {
            case STRUCT -> schema.struct().zero();
            case STRING, BYTES -> EMPTY_STRING;
            case BOOLEAN -> JsonBoolean.FALSE;
            case INT32, INT64, DOUBLE, INT_OR_STRING -> JsonNumber.of(0L);
            case QUANTITY -> ZERO_QUANTITY;
            case MAP, LIST, TIME, MICRO_TIME, ANY -> JsonNull.NULL;
        };
    }

    private Json map(Schema schema, JsonObject object, JsonObject known, @Nullable Path path) {
        return object.mapValues((key, value) ->
                value(schema.element(), value, known.get(key), new Path(path, null, key, Path.NO_INDEX)));
    }

    private Json list(Schema schema, JsonArray array, JsonArray known, @Nullable Path path) {
        Json[] changed = null;
        for (int index = 0; index < array.size(); index++) {
            Json knownItem = index < known.size() ? known.get(index) : JsonNull.NULL;
            Json item = value(schema.element(), array.get(index), knownItem, new Path(path, null, "", index));
            if (item != array.get(index)) {
                changed = changed == null ? array.items().toArray(new Json[0]) : changed;
                changed[index] = item;
            }
        }
        return changed == null ? array : JsonArray.of((Object[]) changed);
    }

    private static boolean fits(Json value, Schema.Shape shape) {
        return value instanceof JsonNumber number
                && number.isIntegral()
                && (shape == Schema.Shape.INT64 || number.longValue() == (int) number.longValue());
    }

    private Json bytes(JsonString text) {
        try {
            return Scalars.base64(text);
        } catch (BadInputException e) {
            noteMismatch(e);
            return text;
        }
    }

    private static Json intOrString(Json value, @Nullable Path path) {
        if (value instanceof JsonString || fits(value, Schema.Shape.INT32)) {
            return value;
        }
        throw new BadInputException(mismatch(value, "int32", path));
    }

    private static Json time(Json value, boolean micro, @Nullable Path path) {
        if (value instanceof JsonString text) {
            return Scalars.time(text, micro);
        }
        throw new BadInputException(mismatch(value, "string", path));
    }

    private void noteMismatch(BadInputException mismatch) {
        if (firstMismatch == null) {
            firstMismatch = mismatch;
        }
    }

    private static String mismatch(Json value, String goType, @Nullable Path path) {
        List<Path> steps =
                Path.steps(path).stream().filter(step -> step.owner() != null).toList();
        String target = steps.isEmpty()
                ? "value"
                : "struct field "
                        + requireNonNull(steps.get(steps.size() - 1).owner()).shortName() + "."
                        + steps.stream().map(Path::name).collect(Collectors.joining("."));
        return "json: cannot unmarshal " + describe(value)
                + (value instanceof JsonNumber && goType.startsWith("int") ? " " + value : "") + " into Go " + target
                + " of type " + goType;
    }

    /** The type of a value, as encoding/json calls it. */
    public static String describe(Json value) {
        if (value instanceof JsonNumber) {
            return "number";
        } else if (value instanceof JsonObject) {
            return "object";
        } else if (value instanceof JsonArray) {
            return "array";
        }
        return value instanceof JsonString ? "string" : "bool";
    }

    private static String pathTo(String name, @Nullable Path path) {
        StringBuilder text = new StringBuilder();
        for (Path step : Path.steps(path)) {
            if (step.index() != Path.NO_INDEX) {
                text.append('[').append(step.index()).append(']');
            } else {
                text.append(text.isEmpty() ? "" : ".").append(step.name());
            }
        }
        return text.append(text.isEmpty() ? "" : ".").append(name).toString();
    }
}
