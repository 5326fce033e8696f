package dev.kubesim.engine.apiserver;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import org.jspecify.annotations.Nullable;

/** A refusal by the API server, as a Status. */
public final class ApiException extends RuntimeException {
    private final transient JsonObject status;

    public ApiException(JsonObject status) {
        super(status.string("message"), null, false, false);
        this.status = status;
    }

    public static ApiException of(int code, String reason, String message, @Nullable JsonObject details) {
        return new ApiException(JsonObject.of(
                        "kind",
                        "Status",
                        "apiVersion",
                        "v1",
                        "metadata",
                        JsonObject.EMPTY,
                        "status",
                        "Failure",
                        "message",
                        message,
                        "code",
                        code,
                        "details",
                        details)
                .withUnlessEmpty("reason", reason));
    }

    public static ApiException badRequest(String message) {
        return of(400, "BadRequest", message, null);
    }

    public static ApiException notFound(Kind<?> kind, String name) {
        return of(404, "NotFound", subject(kind, name) + " not found", details(kind, name));
    }

    public static ApiException alreadyExists(Kind<?> kind, String name) {
        return of(409, "AlreadyExists", subject(kind, name) + " already exists", details(kind, name));
    }

    public static ApiException conflict(Kind<?> kind, String name, String cause) {
        return of(
                409,
                "Conflict",
                "Operation cannot be fulfilled on " + subject(kind, name) + ": " + cause,
                details(kind, name));
    }

    public static ApiException forbidden(Kind<?> kind, String name, String cause) {
        String subject = name.isEmpty() ? kind.resource() : subject(kind, name);
        return of(403, "Forbidden", subject + " is forbidden: " + cause, details(kind, name));
    }

    private static String subject(Kind<?> kind, String name) {
        return kind.resource() + " \"" + name + "\"";
    }

    private static JsonObject details(Kind<?> kind, String name) {
        return JsonObject.of("kind", kind.plural())
                .withUnlessEmpty("name", name)
                .withUnlessEmpty("group", kind.group());
    }

    public JsonObject status() {
        return status;
    }

    public int code() {
        return status.integer("code");
    }

    public String reason() {
        return status.string("reason");
    }

    public boolean isNotFound() {
        return code() == 404;
    }
}
