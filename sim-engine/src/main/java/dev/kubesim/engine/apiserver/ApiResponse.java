package dev.kubesim.engine.apiserver;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The API server's answer. A tree shares its objects with the store, and becomes text only as it is sent.
 *
 * @param body an object, list, Table or Status; empty when the answer is not a tree
 * @param rawBody an answer that is not a tree (logs, "ok", protobuf); otherwise null
 * @param warnings the texts of the Warning headers
 * @param location where a redirect leads, or ""
 */
public record ApiResponse(
        int code,
        String contentType,
        JsonObject body,
        Layout layout,
        @Nullable Bytes rawBody,
        List<String> warnings,
        String location) {
    public static final String TEXT = "text/plain; charset=utf-8";

    /** How the tree is to be written. */
    public enum Layout {
        COMPACT,
        INDENTED,
        YAML
    }

    public static ApiResponse json(int code, JsonObject body, List<String> warnings) {
        return new ApiResponse(code, "application/json", body, Layout.COMPACT, null, List.copyOf(warnings), "");
    }

    public static ApiResponse text(String text) {
        return raw(TEXT, Bytes.utf8(text));
    }

    public static ApiResponse raw(String contentType, Bytes content) {
        return new ApiResponse(200, contentType, JsonObject.EMPTY, Layout.COMPACT, content, List.of(), "");
    }

    /** What a Pod has answered through the proxy. Nothing in it can be trusted. */
    public static ApiResponse relayed(int code, String contentType, Bytes content, String location) {
        return new ApiResponse(code, contentType, JsonObject.EMPTY, Layout.COMPACT, content, List.of(), location);
    }

    public ApiResponse in(Layout other) {
        return new ApiResponse(
                code,
                other == Layout.YAML ? "application/yaml" : contentType,
                body,
                other,
                rawBody,
                warnings,
                location);
    }

    public ApiResponse withBody(JsonObject other) {
        return new ApiResponse(code, contentType, other, layout, null, warnings, location);
    }

    public ApiResponse withContentType(String other) {
        return new ApiResponse(code, other, body, layout, rawBody, warnings, location);
    }

    public ApiResponse withWarnings(List<String> others) {
        return new ApiResponse(code, contentType, body, layout, rawBody, others, location);
    }

    public boolean isSuccess() {
        return code < 300;
    }
}
