package dev.kubesim.engine.apiserver.rest;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.custom.CustomVersion;
import dev.kubesim.engine.apiserver.custom.PrinterColumns;
import dev.kubesim.engine.apiserver.tables.TablePrinter;
import dev.kubesim.engine.apiserver.tables.Tables;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.function.Function;

/** Puts objects in the form that a client asks for: themselves, their metadata alone, or a Table. */
final class Presenter {
    private static final String TABLE = "Table";
    private static final String METADATA = "PartialObjectMetadata";

    private final Call call;
    private final ResourceVersions versions;
    private final long nowMillis;
    private final Accept accept;

    Presenter(Call call, ResourceVersions versions, long nowMillis) {
        this.call = call;
        this.versions = versions;
        this.nowMillis = nowMillis;
        accept = Accept.of(call.request(), TABLE, METADATA, METADATA + "List");
    }

    /** One loaded object, or the Scale of one. */
    JsonObject object(JsonObject loaded) {
        return switch (accept.form()) {
            case TABLE ->
                table(List.of(loaded), only("resourceVersion", served(loaded).object("metadata")));
            case "" -> served(loaded);
            default -> metadataOf(served(loaded));
        };
    }

    JsonObject list(List<JsonObject> loaded, JsonObject metadata) {
        if (accept.form().equals(TABLE)) {
            return table(loaded, metadata);
        } else if (!accept.form().isEmpty()) {
            return meta(METADATA + "List", metadata)
                    .with("items", Lists.transform(loaded, item -> metadataOf(served(item))));
        }
        String listKind = call.type()
                .custom()
                .map(CustomVersion::listKind)
                .orElse(call.kind().name() + "List");
        return call.kind()
                .newObject(metadata)
                .with("kind", listKind)
                .with("items", Lists.transform(loaded, this::served));
    }

    /** A bookmark is an object that has nothing but these metadata. */
    JsonObject bookmark(JsonObject metadata) {
        return switch (accept.form()) {
            case TABLE -> table(List.of(), only("resourceVersion", metadata));
            case "" -> call.kind().newObject(metadata);
            default -> meta(METADATA, metadata);
        };
    }

    ApiResponse answer(int code, JsonObject body) {
        return accept.isYaml() ? call.answer(code, body).in(ApiResponse.Layout.YAML) : call.answer(code, body);
    }

    private JsonObject served(JsonObject loaded) {
        call.work().charge(500);
        return versions.outbound(isScale() ? loaded : call.type().present(loaded));
    }

    private boolean isScale() {
        return call.subresource().equals("scale");
    }

    private JsonObject table(List<JsonObject> loaded, JsonObject metadata) {
        List<JsonObject> columns;
        Function<JsonObject, JsonArray> cells;
        if (call.type().custom().isPresent() && !isScale()) {
            PrinterColumns printer = call.type().custom().get().printerColumns();
            columns = printer.definitions();
            cells = object -> printer.cells(object, nowMillis);
        } else {
            TablePrinter printer =
                    isScale() ? Tables.scale() : Tables.of(call.type().kind());
            columns = printer.columnDefinitions();
            cells = object -> printer.cells(object, nowMillis);
        }
        Function<JsonObject, Json> included = includedObject();
        return meta(TABLE, metadata).with("columnDefinitions", columns).with("rows", Lists.transform(loaded, object -> {
            JsonArray row = cells.apply(object);
            Trees.charge(call.work(), row, 500, 10);
            return JsonObject.of("cells", row, "object", included.apply(object));
        }));
    }

    private Function<JsonObject, Json> includedObject() {
        String policy = call.request().parameter("includeObject");
        return switch (policy) {
            case "", "Metadata" -> object -> metadataOf(served(object));
            case "Object" -> this::served;
            case "None" -> object -> JsonNull.NULL;
            default ->
                throw ApiException.badRequest("Unable to convert to Table as requested: includeObject: Invalid value: "
                        + GoStrings.quote(policy) + ": must be 'Metadata', 'Object', 'None', or empty");
        };
    }

    private JsonObject metadataOf(JsonObject object) {
        return meta(METADATA, object.object("metadata"));
    }

    private JsonObject meta(String kind, JsonObject metadata) {
        String apiVersion = accept.version().equals("v1beta1") ? "meta.k8s.io/v1beta1" : "meta.k8s.io/v1";
        return JsonObject.of("apiVersion", apiVersion, "kind", kind, "metadata", metadata);
    }

    private static JsonObject only(String field, JsonObject metadata) {
        return JsonObject.EMPTY.withUnlessEmpty(field, metadata.get(field));
    }
}
