package dev.kubesim.engine.apiserver.schema;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes JSON with the fields of built-in types in the order of their Go structs, as Kubernetes does. */
public final class Encoder {
    /** The order for the answers that OpenAPI does not describe. */
    private static final List<String> ENVELOPE_ORDER =
            List.of("kind", "apiVersion", "metadata", "columnDefinitions", "cells", "type");

    private static final List<String> COLUMN_ORDER = List.of("name", "type", "format", "description");

    private final StringBuilder out = new StringBuilder();
    private final String indent;

    /** Where the items of the outermost lists are put off; null if all is written at once. */
    private @Nullable List<Iterable<String>> pieces;

    private Encoder(String indent) {
        this.indent = indent;
    }

    public static String compact(JsonObject object) {
        return indented(object, "");
    }

    /** An object, a list, a Table or a watch event. The keys of a custom resource are sorted. No final newline. */
    public static String indented(JsonObject object, String indent) {
        Encoder encoder = new Encoder(indent);
        encoder.resource(object, 0);
        return encoder.out.toString();
    }

    /** The same text, to be read once and in order. Each item of a list is written only when its piece is taken. */
    public static Iterable<String> inPieces(JsonObject object, String indent) {
        Encoder encoder = new Encoder(indent);
        List<Iterable<String>> pieces = new ArrayList<>();
        encoder.pieces = pieces;
        encoder.resource(object, 0);
        pieces.add(List.of(encoder.take()));
        return Iterables.concat(pieces);
    }

    /** A part of an object, as a field error shows it. */
    public static String compact(Schema schema, Json value) {
        Encoder encoder = new Encoder("");
        encoder.value(schema, value, 0);
        return encoder.out.toString();
    }

    /** The items of a built-in list do not repeat their kind on the wire, though they have it in process. */
    public static JsonObject asSent(JsonObject answer) {
        return answer.has("items") && BuiltInApi.schemaOf(answer).isPresent()
                ? answer.updateEach("items", item -> item.without("apiVersion").without("kind"))
                : answer;
    }

    private void resource(JsonObject object, int depth) {
        Optional<Schema> schema = BuiltInApi.schemaOf(object);
        if (schema.isPresent()) {
            value(schema.get(), asSent(object), depth);
        } else if (!object.has("kind") || object.string("apiVersion").startsWith("meta.k8s.io/")) {
            envelope(object, depth);
        } else {
            value(Schema.ANY, object, depth);
        }
    }

    private void envelope(JsonObject object, int depth) {
        boolean isPartial = object.string("kind").equals("PartialObjectMetadata");
        fields(object, ENVELOPE_ORDER, depth, (key, value) -> {
            if (key.equals("object") && value instanceof JsonObject held) {
                resource(held, depth + 1);
            } else if ((key.equals("rows") || key.equals("items")) && value instanceof JsonArray items) {
                items(items, depth + 1, item -> resource(item.asObject(), depth + 2));
            } else if (key.equals("columnDefinitions")) {
                items(
                        value.asArray(),
                        depth + 1,
                        column -> fields(
                                column.asObject(),
                                COLUMN_ORDER,
                                depth + 2,
                                (name, part) -> value(Schema.ANY, part, depth + 3)));
            } else {
                value(isPartial && key.equals("metadata") ? BuiltInApi.objectMeta() : Schema.ANY, value, depth + 1);
            }
        });
    }

    private void value(Schema schema, Json value, int depth) {
        if (value instanceof JsonObject object) {
            List<String> order = Lists.transform(schema.struct().fields(), Field::name);
            fields(object, order, depth, (key, field) -> value(schema.child(key), field, depth + 1));
        } else if (value instanceof JsonArray array) {
            items(array, depth, item -> value(schema.element(), item, depth + 1));
        } else if (value instanceof JsonString text) {
            JsonText.quote(text.value(), out);
        } else {
            out.append(value);
        }
    }

    /** The keys that the order names come first, and the others follow sorted. */
    private void fields(JsonObject object, List<String> order, int depth, BiConsumer<String, Json> write) {
        List<String> keys = new ArrayList<>(object.size());
        for (String key : order) {
            if (object.has(key)) {
                keys.add(key);
            }
        }
        if (keys.size() < object.size()) {
            object.keys().stream().filter(key -> !order.contains(key)).forEach(keys::add);
        }
        sequence('{', keys, '}', depth, key -> {
            JsonText.quote(Texts.wellFormed(key), out);
            out.append(indent.isEmpty() ? ":" : ": ");
            write.accept(key, object.get(key));
        });
    }

    private void items(JsonArray array, int depth, Consumer<Json> write) {
        sequence('[', array.items(), ']', depth, write);
    }

    private <T> void sequence(char open, List<T> members, char close, int depth, Consumer<T> write) {
        out.append(open);
        if (pieces != null && depth == 1 && open == '[') {
            pieces.add(List.of(take()));
            pieces.add(Iterables.transform(ContiguousSet.closedOpen(0, members.size()), index -> {
                member(members, index, depth, write);
                return take();
            }));
        } else {
            for (int index = 0; index < members.size(); index++) {
                member(members, index, depth, write);
            }
        }
        if (!members.isEmpty()) {
            breakLine(depth);
        }
        out.append(close);
    }

    private <T> void member(List<T> members, int index, int depth, Consumer<T> write) {
        out.append(index == 0 ? "" : ",");
        breakLine(depth + 1);
        write.accept(members.get(index));
    }

    private String take() {
        String text = out.toString();
        out.setLength(0);
        return text;
    }

    private void breakLine(int depth) {
        if (!indent.isEmpty()) {
            out.append('\n').append(indent.repeat(depth));
        }
    }
}
