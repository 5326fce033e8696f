package dev.kubesim.engine.apiserver;

import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The API server's answer.
 *
 * @param body an object, list, Table or Status; empty when the answer is not JSON
 * @param rawBody an answer that is not JSON (logs, "ok", protobuf); otherwise null
 * @param warnings the texts of the Warning headers
 */
public record ApiResponse(
        int code,
        String contentType,
        JsonObject body,
        @Nullable Bytes rawBody,
        List<String> warnings) {
    public static ApiResponse json(int code, JsonObject body, List<String> warnings) {
        return new ApiResponse(code, "application/json", body, null, List.copyOf(warnings));
    }

    public static ApiResponse text(String text) {
        return new ApiResponse(200, "text/plain; charset=utf-8", JsonObject.EMPTY, Bytes.utf8(text), List.of());
    }

    public boolean isSuccess() {
        return code < 300;
    }
}
