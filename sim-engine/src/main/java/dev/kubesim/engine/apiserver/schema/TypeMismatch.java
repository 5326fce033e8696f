package dev.kubesim.engine.apiserver.schema;

import com.google.common.base.Ascii;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;

/** A value of the wrong type. The message is encoding/json's. */
public final class TypeMismatch extends BadInputException {
    private final String inConversion;

    TypeMismatch(String message, Json value, Schema.Shape wanted) {
        super(message);
        String found = goKindOf(value);
        boolean isScalar = !(value instanceof JsonObject || value instanceof JsonArray);
        inConversion = switch (wanted) {
            case LIST, BYTES -> "cannot restore slice from " + found;
            case MAP -> "cannot restore map from " + found;
            case STRUCT -> "cannot restore struct from: " + found;
            case STRING -> isScalar ? "cannot convert " + found + " to string" : "unrecognized type: string";
            case BOOLEAN -> "unrecognized type: bool";
            default -> "unrecognized type: " + Ascii.toLowerCase(wanted.name());
        };
    }

    /** The same fault in the words of the unstructured converter, which is what reads a strategically patched object. */
    public String inConversion() {
        return inConversion;
    }

    /** What Go holds a value in when it has no struct for it. */
    public static String goKindOf(Json value) {
        if (value instanceof JsonNumber number) {
            return number.isIntegral() ? "int64" : "float64";
        } else if (value instanceof JsonObject) {
            return "map";
        }
        return value instanceof JsonArray ? "slice" : Decoder.describe(value);
    }
}
