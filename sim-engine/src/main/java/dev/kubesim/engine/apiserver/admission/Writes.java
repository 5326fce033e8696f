package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import java.util.List;
import java.util.stream.Stream;

/** What plugins ask about a write, and how they refuse one. */
final class Writes {
    private Writes() {}

    static boolean creates(Kind<?> kind, Write write) {
        return write.operation() == Write.Operation.CREATE && isOf(kind, write);
    }

    static boolean updates(Kind<?> kind, Write write) {
        return write.operation() == Write.Operation.UPDATE && isOf(kind, write);
    }

    static boolean stores(Write write) {
        return write.operation() == Write.Operation.CREATE || write.operation() == Write.Operation.UPDATE;
    }

    /** An object that has no name yet is called by its prefix. */
    static ApiException forbidden(JsonObject object, Write write, String cause) {
        JsonObject metadata = object.object("metadata");
        String name = Stream.of(write.key().name(), metadata.string("name"), metadata.string("generateName"))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("Unknown");
        return ApiException.forbidden(write.kind(), name, cause);
    }

    /** Several causes as Kubernetes joins them: one alone, more in brackets. */
    static String aggregate(List<String> causes) {
        List<String> distinct = causes.stream().distinct().toList();
        return distinct.size() == 1 ? distinct.get(0) : distinct.toString();
    }

    private static boolean isOf(Kind<?> kind, Write write) {
        return write.subresource().isEmpty() && write.kind().equals(kind);
    }
}
