package dev.kubesim.engine.apiserver.schema;

import java.util.List;

/**
 * One field of a struct, with the Go details that decide whether it is written.
 *
 * @param protobufPath its field number, after the number of each inlined struct that holds it
 */
public record Field(
        String name,
        Schema schema,
        boolean isPointer,
        boolean omitEmpty,
        boolean omitZero,
        List<Integer> protobufPath) {
    /** To encoding/json a struct is never empty, and quantities and times are structs. */
    boolean isAlwaysWritten() {
        if (!omitEmpty) {
            return true;
        }
        return switch (schema.shape()) {
            case STRUCT, QUANTITY, INT_OR_STRING, TIME, MICRO_TIME, ANY -> !isPointer && !omitZero;
            default -> false;
        };
    }
}
