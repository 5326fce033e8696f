package dev.kubesim.engine.apiserver.fields;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The refusal of an apply that would change what other managers own. */
final class Conflicts {
    private Conflicts() {}

    static void refuseAny(List<Ownership> owners, @Nullable JsonObject written) {
        SortedMap<String, List<String>> pathsByOwner = new TreeMap<>();
        for (Ownership owner : owners) {
            JsonObject contested = FieldSet.intersection(owner.fields(), written);
            if (contested != null) {
                pathsByOwner.put(owner.describe(), FieldSet.paths(contested));
            }
        }
        List<JsonObject> causes = new ArrayList<>();
        StringJoiner lines = new StringJoiner("\n");
        pathsByOwner.forEach((owner, paths) -> {
            lines.add("conflicts with " + owner + ":");
            for (String path : paths) {
                lines.add("- " + path);
                causes.add(JsonObject.of(
                        "reason", "FieldManagerConflict", "message", "conflict with " + owner, "field", path));
            }
        });
        if (causes.isEmpty()) {
            return;
        }
        String summary = causes.size() == 1
                ? "1 conflict: " + causes.get(0).string("message") + ": "
                        + causes.get(0).string("field")
                : causes.size() + " conflicts: " + lines;
        throw ApiException.of(409, "Conflict", "Apply failed with " + summary, JsonObject.of("causes", causes));
    }
}
