package dev.kubesim.engine.apiserver.fields;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.View;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Timestamps;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of {@code metadata.managedFields}: the fields that one manager owns through one kind of operation. */
record Ownership(JsonObject json) implements View {
    static final String APPLY = "Apply";
    static final String UPDATE = "Update";

    static final Comparator<Ownership> ORDER = Comparator.comparing(Ownership::operation)
            .thenComparing(Ownership::time)
            .thenComparing(Ownership::manager)
            .thenComparing(entry -> entry.json().string("apiVersion"))
            .thenComparing(Ownership::subresource);

    static List<Ownership> of(JsonObject object) {
        return object.object("metadata").array("managedFields").view(Ownership::new);
    }

    static Ownership begin(String manager, String operation, String apiVersion, String subresource) {
        return new Ownership(JsonObject.of("apiVersion", apiVersion, "fieldsType", "FieldsV1", "operation", operation)
                .withUnlessEmpty("manager", manager)
                .withUnlessEmpty("subresource", subresource));
    }

    String manager() {
        return json.string("manager");
    }

    String operation() {
        return json.string("operation");
    }

    String subresource() {
        return json.string("subresource");
    }

    String time() {
        return json.string("time");
    }

    @Nullable
    JsonObject fields() {
        return json.object("fieldsV1").isEmpty() ? null : json.object("fieldsV1");
    }

    boolean isWellFormed() {
        return (operation().equals(APPLY) || operation().equals(UPDATE))
                && json.has("apiVersion")
                && json.string("fieldsType").equals("FieldsV1");
    }

    boolean is(String manager, String operation, String subresource) {
        return manager().equals(manager)
                && operation().equals(operation)
                && subresource().equals(subresource);
    }

    Ownership withFields(@Nullable JsonObject fields) {
        return new Ownership(json.with("fieldsV1", fields));
    }

    Ownership at(long millis) {
        return new Ownership(json.with("time", Timestamps.format(millis)));
    }

    /** As a conflict names it. */
    String describe() {
        return GoStrings.quote(manager())
                + (subresource().isEmpty() ? "" : " with subresource " + GoStrings.quote(subresource()))
                + (operation().equals(UPDATE) ? " using " + json.string("apiVersion") : "");
    }
}
