package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.KubeObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Status answers that more than one part of the server gives. */
public final class Statuses {
    private Statuses() {}

    public static JsonObject success() {
        return JsonObject.of("kind", "Status", "apiVersion", "v1", "metadata", JsonObject.EMPTY, "status", "Success");
    }

    public static ApiException noSuchResource() {
        return ApiException.of(404, "NotFound", "the server could not find the requested resource", JsonObject.EMPTY);
    }

    public static ApiException internalError(String cause) {
        return ApiException.of(
                500,
                "InternalError",
                "Internal error occurred: " + cause,
                JsonObject.of("causes", List.of(JsonObject.of("message", cause))));
    }

    public static ApiException undecodable(Kind<?> kind, @Nullable String cause) {
        return ApiException.badRequest(kind.name() + " in version \"" + kind.version() + "\" cannot be handled as a "
                + kind.name() + ": " + cause);
    }

    /** A failure that Kubernetes passes on as a bare Go error, with no reason. */
    public static ApiException unclassified(String message) {
        return ApiException.of(500, "", message, null);
    }

    static ApiException replaced(Kind<?> kind, KubeObject found, String wantedUid) {
        return ApiException.conflict(
                kind,
                found.name(),
                "StorageError: invalid object, Code: 4, Key: /registry/" + kind.plural() + "/" + found.key()
                        + ", ResourceVersion: 0, AdditionalErrorMsg: Precondition failed: UID in precondition: "
                        + wantedUid + ", UID in object meta: " + found.uid());
    }

    static ApiException modified(Kind<?> kind, String name) {
        return ApiException.conflict(
                kind,
                name,
                "the object has been modified; please apply your changes to the latest version and try again");
    }
}
