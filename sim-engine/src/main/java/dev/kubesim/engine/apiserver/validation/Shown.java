package dev.kubesim.engine.apiserver.validation;

import com.google.common.base.Ascii;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.stream.Collectors;

/** Values as Kubernetes' messages show them, which is Go's encoding of its own structures. */
public final class Shown {
    private static final String META = "io.k8s.apimachinery.pkg.apis.meta.v1.";
    private static final List<String> INITIALISMS =
            List.of("seLinux", "api", "uid", "gmsa", "dns", "tls", "http", "tcp", "grpc");

    private Shown() {}

    /**
     * One of the server's internal structures, whose fields are capitalised and never left out.
     *
     * @param type such as "core.v1.Toleration"
     */
    public static String internal(Json value, String type) {
        return show(value, BuiltInApi.type("io.k8s.api." + type));
    }

    /** One of the types that all API groups share, such as "LabelSelector". These keep their JSON names. */
    public static String shared(Json value, String type) {
        return show(value, BuiltInApi.type(META + type));
    }

    public static String selector(Field selector) {
        return shared(selector.value(), "LabelSelector");
    }

    /** A list is shown as a list of the type. */
    private static String show(Json value, Schema schema) {
        if (value instanceof JsonArray items) {
            Schema item = schema.shape() == Schema.Shape.LIST ? schema.element() : schema;
            return items.items().stream().map(each -> show(each, item)).collect(Collectors.joining(",", "[", "]"));
        }
        if (!(value instanceof JsonObject object) || schema.shape() != Schema.Shape.STRUCT) {
            return value.toString();
        }
        boolean shared = schema.struct().name().startsWith(META);
        return schema.struct().fields().stream()
                .filter(field -> !shared || object.has(field.name()))
                .map(field -> {
                    Json given = object.get(field.name());
                    return "\"" + (shared ? field.name() : goName(field.name())) + "\":"
                            + show(given.isNull() && !field.isPointer() ? zero(field.schema()) : given, field.schema());
                })
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static Json zero(Schema schema) {
        return switch (schema.shape()) {
            case STRUCT -> JsonObject.EMPTY;
            case STRING -> Json.of("");
            case BOOLEAN -> JsonBoolean.FALSE;
            case INT32, INT64, DOUBLE, INT_OR_STRING -> Json.of(0);
            case QUANTITY -> Json.of("0");
            default -> JsonNull.NULL;
        };
    }

    private static String goName(String name) {
        int capitals = INITIALISMS.stream()
                .filter(name::startsWith)
                .findFirst()
                .map(prefix -> prefix.equals("seLinux") ? 2 : prefix.length())
                .orElse(1);
        return Ascii.toUpperCase(name.substring(0, capitals)) + name.substring(capitals);
    }
}
