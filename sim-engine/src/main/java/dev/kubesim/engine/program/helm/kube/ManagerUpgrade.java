package dev.kubesim.engine.program.helm.kube;

import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/** client-go's csaupgrade: what a manager owns by its updates becomes what it has applied. */
final class ManagerUpgrade {
    private ManagerUpgrade() {}

    static List<JsonObject> of(List<JsonObject> managedFields, String manager) {
        List<JsonObject> updates = entriesOf(managedFields, manager, "Update");
        if (updates.isEmpty()) {
            return managedFields;
        }
        JsonObject heir =
                entriesOf(managedFields, manager, "Apply").stream().findFirst().orElse(updates.get(0));
        JsonObject fields = updates.stream()
                .filter(entry -> entry.string("apiVersion").equals(heir.string("apiVersion")))
                .map(entry -> entry.object("fieldsV1"))
                .reduce(heir.object("fieldsV1"), ManagerUpgrade::merged);
        return managedFields.stream()
                .filter(entry -> entry.equals(heir) || !updates.contains(entry))
                .map(entry ->
                        entry.equals(heir) ? heir.with("operation", "Apply").with("fieldsV1", fields) : entry)
                .toList();
    }

    private static List<JsonObject> entriesOf(List<JsonObject> managedFields, String manager, String operation) {
        return managedFields.stream()
                .filter(entry -> entry.string("manager").equals(manager)
                        && entry.string("operation").equals(operation)
                        && entry.string("subresource").isEmpty())
                .toList();
    }

    private static JsonObject merged(JsonObject first, JsonObject second) {
        return first.withAll(
                second.mapValues((key, child) -> first.has(key) ? union(first.object(key), child.asObject()) : child));
    }

    /** An empty node is a member of the set. One with children says so by the key ".". */
    private static JsonObject union(JsonObject first, JsonObject second) {
        JsonObject both = merged(first, second);
        return first.isEmpty() == second.isEmpty() ? both : both.with(".", JsonObject.EMPTY);
    }
}
