package dev.kubesim.engine.apiserver.openapi;

import com.google.common.collect.ImmutableMap;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.Bytes;
import java.util.Map;

/** Writes an OpenAPI 2 document in gnostic's protobuf form, the only one in which kubectl and helm read it. */
final class SwaggerProtobuf {
    private static final Map<String, Integer> METHOD_NUMBERS =
            ImmutableMap.of("get", 2, "put", 3, "post", 4, "delete", 5, "patch", 8);

    /** A message under construction. The numbers are those of gnostic's OpenAPIv2.proto. */
    private static final class Message {
        private final UnknownFieldSet.Builder fields = UnknownFieldSet.newBuilder();

        Message text(int number, String text) {
            return text.isEmpty() ? this : bytes(number, ByteString.copyFromUtf8(text));
        }

        Message message(int number, Message nested) {
            return bytes(number, nested.fields.build().toByteString());
        }

        /** One entry of what gnostic has for a map: a repeated pair of a name and a value. */
        Message named(int number, String name, Message value) {
            return message(number, new Message().text(1, name).message(2, value));
        }

        Message extensions(int number, JsonObject object) {
            object.forEach((key, value) -> {
                if (key.startsWith("x-")) {
                    named(number, key, new Message().text(2, YamlText.write(value)));
                }
            });
            return this;
        }

        private Message bytes(int number, ByteString bytes) {
            fields.mergeLengthDelimitedField(number, bytes);
            return this;
        }
    }

    private SwaggerProtobuf() {}

    /** The part that holds these paths and definitions. Parts concatenate, since protobuf merges repeated messages. */
    static Bytes write(JsonObject document) {
        Message paths = new Message();
        document.object("paths").forEach((path, item) -> paths.named(2, path, pathItem(item.asObject())));
        JsonObject info = document.object("info");
        Message root = new Message()
                .text(1, document.string("swagger"))
                .message(2, new Message().text(1, info.string("title")).text(2, info.string("version")))
                .message(8, paths)
                .message(9, schemas(document.object("definitions")));
        return Bytes.copyOf(root.fields.build().toByteArray());
    }

    private static Message pathItem(JsonObject item) {
        Message message = new Message();
        METHOD_NUMBERS.forEach((method, number) -> {
            if (item.get(method) instanceof JsonObject operation) {
                message.message(number, operation(operation));
            }
        });
        return message;
    }

    private static Message operation(JsonObject operation) {
        Message message = new Message().extensions(13, operation);
        operation.strings("consumes").forEach(mediaType -> message.text(7, mediaType));
        for (JsonObject parameter : operation.objects("parameters")) {
            Message query = new Message()
                    .text(2, "query")
                    .text(4, parameter.string("name"))
                    .text(6, parameter.string("type"));
            message.message(8, new Message().message(1, new Message().message(2, new Message().message(3, query))));
        }
        return message;
    }

    private static Message schemas(JsonObject byName) {
        Message message = new Message();
        byName.forEach((name, schema) -> message.named(1, name, schema(schema.asObject())));
        return message;
    }

    private static Message schema(JsonObject schema) {
        Message message = new Message()
                .text(1, schema.string("$ref"))
                .text(2, schema.string("format"))
                .text(4, schema.string("description"))
                .extensions(31, schema);
        schema.strings("required").forEach(field -> message.text(19, field));
        if (schema.get("additionalProperties") instanceof JsonObject values) {
            message.message(21, new Message().message(1, schema(values)));
        }
        if (schema.has("type")) {
            message.message(22, new Message().text(1, schema.string("type")));
        }
        if (schema.get("items") instanceof JsonObject items) {
            message.message(23, new Message().message(1, schema(items)));
        }
        return schema.has("properties") ? message.message(25, schemas(schema.object("properties"))) : message;
    }
}
