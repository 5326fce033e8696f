package dev.kubesim.engine.kubectl.cli;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** The end of a command: exactly what goes to standard error, and the exit code. */
public final class Failure extends BadInputException {
    private final int exitCode;

    public Failure(String text, int exitCode) {
        super(text);
        this.exitCode = exitCode;
    }

    /** Words one or more errors as kubectl does. Only a lone error is introduced by "error: ". */
    public static Failure of(List<RuntimeException> errors) {
        List<String> lines = errors.stream().map(Failure::lineOf).toList();
        if (errors.size() > 1) {
            return new Failure(String.join("\n", lines), 1);
        } else if (errors.get(0) instanceof Failure failure) {
            return failure;
        } else if (errors.get(0) instanceof ApiException refusal) {
            return new Failure(refusal.reason().equals("Invalid") ? invalid(refusal.status()) : lines.get(0), 1);
        }
        return new Failure((lines.get(0).startsWith("error: ") ? "" : "error: ") + lines.get(0), 1);
    }

    /** The same error with what was being done to which file: {@code error when creating "web.yaml": ...}. */
    public static RuntimeException during(String doing, String source, RuntimeException error) {
        if (source.isEmpty()) {
            return error;
        }
        String message = "error when " + doing + " " + GoStrings.quote(source) + ": " + error.getMessage();
        return error instanceof ApiException refusal
                ? new ApiException(refusal.status().with("message", message))
                : new BadInputException(message, error);
    }

    /** Several messages as one, as Go's aggregate errors read. */
    public static String joined(List<String> messages) {
        List<String> distinct = messages.stream().distinct().toList();
        return distinct.size() == 1 ? distinct.get(0) : "[" + String.join(", ", distinct) + "]";
    }

    public int exitCode() {
        return exitCode;
    }

    private static String lineOf(RuntimeException error) {
        if (!(error instanceof ApiException refusal)) {
            return String.valueOf(error.getMessage());
        } else if (refusal.reason().equals("Unauthorized")) {
            return "error: You must be logged in to the server (" + refusal.getMessage() + ")";
        }
        return "Error from server" + (refusal.reason().isEmpty() ? "" : " (" + refusal.reason() + ")") + ": "
                + refusal.getMessage();
    }

    private static String invalid(JsonObject status) {
        JsonObject details = status.object("details");
        String subject = !(details.string("kind") + details.string("name")).isEmpty()
                ? "The " + details.string("kind") + " " + GoStrings.quote(details.string("name")) + " is invalid: "
                : "The request is invalid: ";
        List<String> causes = details.objects("causes").stream()
                .map(cause -> cause.string("field") + ": " + cause.string("message"))
                .distinct()
                .toList();
        if (causes.size() > 1) {
            return subject + "\n* " + String.join("\n* ", causes);
        }
        return subject + (causes.isEmpty() ? status.string("message") : causes.get(0));
    }
}
