package dev.kubesim.engine.apiserver.schema;

import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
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

    /** The way to the value in hand: a {@link Step} for a struct's field, a string for a key, an integer for an index. */
    private final List<Object> path = new ArrayList<>();

    private @Nullable BadInputException firstMismatch;

    private record Step(Struct owner, String field) {}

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
        Json decoded = decoder.value(schema, value, known);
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

    private Json value(Schema schema, Json value, Json known) {
        if (value.isNull()) {
            return zero(schema);
        } else if (value == known) {
            return value;
        }
        Json decoded = switch (schema.shape()) {
            case STRUCT -> value instanceof JsonObject object ? struct(schema.struct(), object, known) : null;
            case MAP -> value instanceof JsonObject object ? map(schema, object, known.asObject()) : null;
            case LIST -> value instanceof JsonArray array ? list(schema, array, known.asArray()) : null;
            case STRING -> value instanceof JsonString ? value : null;
            case BOOLEAN -> value instanceof JsonBoolean ? value : null;
            case DOUBLE -> value instanceof JsonNumber ? value : null;
            case INT32, INT64 -> fits(value, schema.shape()) ? value : null;
            case BYTES -> value instanceof JsonString text ? bytes(text) : null;
            case QUANTITY -> value.equals(known) ? known : Scalars.quantity(value);
            case INT_OR_STRING -> intOrString(value);
            case TIME, MICRO_TIME -> time(value, schema.shape() == Schema.Shape.MICRO_TIME);
            case ANY -> value;
        };
        if (decoded == null) {
            noteMismatch(new TypeMismatch(mismatch(value, schema.goType()), value, schema.shape()));
            return zero(schema);
        }
        return decoded.equals(known) ? known : decoded;
    }

    private Json struct(Struct struct, JsonObject object, Json known) {
        JsonObject knownFields = known.asObject();
        List<String> dropped = new ArrayList<>(0);
        JsonObject decoded = object.mapValues((name, value) -> {
            Field field = struct.field(name);
            if (field == null) {
                unknownFields.accept(pathTo(name));
                dropped.add(name);
                return value;
            }
            Json knownValue = knownFields.get(name);
            if (value == knownValue && !value.isNull()) {
                return value;
            }
            path.add(new Step(struct, name));
            Json result = value.isNull() ? absent(field) : value(field.schema(), value, knownValue);
            path.remove(path.size() - 1);
            if (!isEmpty(field, result)) {
                return result;
            } else if (!field.isAlwaysWritten()) {
                dropped.add(name);
            }
            return absent(field);
        });
        if (!dropped.isEmpty()) {
            SortedMap<String, Json> kept = decoded.toMap();
            dropped.forEach(kept::remove);
            decoded = JsonObject.copyOf(kept);
        }
        return decoded.isEmpty() ? struct.zero() : withAlwaysWritten(struct, decoded);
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
            case STRING, BOOLEAN, INT32, INT64, DOUBLE -> !field.isPointer() && value.equals(zero(field.schema()));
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

    private Json map(Schema schema, JsonObject object, JsonObject known) {
        return object.mapValues((key, value) -> {
            path.add(key);
            Json result = value(schema.element(), value, known.get(key));
            path.remove(path.size() - 1);
            return result;
        });
    }

    private Json list(Schema schema, JsonArray array, JsonArray known) {
        int[] next = {0};
        return array.map(item -> {
            int index = next[0]++;
            path.add(index);
            Json result = value(schema.element(), item, index < known.size() ? known.get(index) : JsonNull.NULL);
            path.remove(path.size() - 1);
            return result;
        });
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

    private Json intOrString(Json value) {
        if (value instanceof JsonString || fits(value, Schema.Shape.INT32)) {
            return value;
        }
        throw new BadInputException(mismatch(value, "int32"));
    }

    private Json time(Json value, boolean micro) {
        if (value instanceof JsonString text) {
            return Scalars.time(text, micro);
        }
        throw new BadInputException(mismatch(value, "string"));
    }

    private void noteMismatch(BadInputException mismatch) {
        if (firstMismatch == null) {
            firstMismatch = mismatch;
        }
    }

    private String mismatch(Json value, String goType) {
        List<Step> steps = path.stream()
                .filter(Step.class::isInstance)
                .map(Step.class::cast)
                .toList();
        String target = steps.isEmpty()
                ? "value"
                : "struct field " + steps.get(steps.size() - 1).owner().shortName() + "."
                        + steps.stream().map(Step::field).collect(Collectors.joining("."));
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

    private String pathTo(String name) {
        StringBuilder text = new StringBuilder();
        for (Object part : path) {
            if (part instanceof Integer index) {
                text.append('[').append(index).append(']');
            } else {
                text.append(text.isEmpty() ? "" : ".").append(part instanceof Step step ? step.field() : part);
            }
        }
        return text.append(text.isEmpty() ? "" : ".").append(name).toString();
    }
}
