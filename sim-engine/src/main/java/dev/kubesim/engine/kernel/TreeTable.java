package dev.kubesim.engine.kernel;

import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.JsonText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * The trees of one snapshot, and their form as JSON text, which a digest covers and a snapshot of format 1 holds. Equal
 * parts are stored once and are shared again after a restore.
 *
 * <p>Objects, arrays and long strings are numbered as they end. A repeat is the string "#" and that number; a real
 * string that starts with "#" gets a second one.
 */
final class TreeTable {
    private static final int SHARED_STRING_LENGTH = 24;

    /** Repeats of repeats can describe a vast tree in a few bytes, so each tree's full size is bounded. */
    private static final long MAX_TREE_SIZE = 1L << 28;

    private static final int MAX_TREE_DEPTH = StateCodec.MAX_NESTING;

    record Part(Json tree, long size, int depth) {}

    private final List<Json> roots = new ArrayList<>();

    int add(Json tree) {
        roots.add(tree);
        return roots.size() - 1;
    }

    Json get(int number) {
        return roots.get(number);
    }

    static void requireBounded(long size, int depth) {
        if (size > MAX_TREE_SIZE || depth > MAX_TREE_DEPTH) {
            throw new BadInputException("the snapshot holds an object that is too large or too deeply nested");
        }
    }

    void write(JsonGenerator out) {
        Map<Json, Integer> numbers = new LinkedHashMap<>();
        out.writeStartArray();
        roots.forEach(root -> write(root, numbers, out));
        out.writeEndArray();
    }

    private static void write(Json tree, Map<Json, Integer> numbers, JsonGenerator out) {
        Integer number = isShared(tree) ? numbers.get(tree) : null;
        if (number != null) {
            out.writeString("#" + number);
            return;
        }
        if (tree instanceof JsonObject object) {
            out.writeStartObject();
            object.forEach((key, value) -> write(value, numbers, out.writeName(key)));
            out.writeEndObject();
        } else if (tree instanceof JsonArray array) {
            out.writeStartArray();
            array.forEach(item -> write(item, numbers, out));
            out.writeEndArray();
        } else if (tree instanceof JsonString string) {
            out.writeString(string.value().startsWith("#") ? "#" + string.value() : string.value());
        } else {
            out.writeRawValue(tree.toString());
        }
        if (isShared(tree)) {
            numbers.put(tree, numbers.size());
        }
    }

    private static boolean isShared(Json tree) {
        return tree instanceof JsonObject
                || tree instanceof JsonArray
                || (tree instanceof JsonString string && string.value().length() >= SHARED_STRING_LENGTH);
    }

    /** Reads the array that starts at the parser's current token. */
    static TreeTable read(JsonParser in) {
        TreeTable table = new TreeTable();
        Reader reader = new Reader(in);
        while (in.nextToken() != JsonToken.END_ARRAY) {
            table.add(reader.read().tree());
        }
        return table;
    }

    private static final class Reader {
        private final JsonParser in;
        private final List<Part> numbered = new ArrayList<>();
        private final Map<String, Part> strings = new LinkedHashMap<>();

        Reader(JsonParser in) {
            this.in = in;
        }

        Part read() {
            return switch (in.currentToken()) {
                case START_OBJECT, START_ARRAY -> number(readContainer());
                case VALUE_STRING -> readString(in.getString());
                default -> new Part(JsonText.read(in), 1, 0);
            };
        }

        private Part readString(String text) {
            if (text.startsWith("#") && !text.startsWith("##")) {
                return numbered.get(Integer.parseInt(text, 1, text.length(), 10));
            }
            String value = text.startsWith("#") ? text.substring(1) : text;
            Part part =
                    strings.computeIfAbsent(value, unused -> new Part(new JsonString(value), value.length() + 1L, 0));
            return isShared(part.tree()) ? number(part) : part;
        }

        private Part readContainer() {
            boolean isObject = in.isExpectedStartObjectToken();
            Map<String, Json> fields = new LinkedHashMap<>();
            List<Json> items = new ArrayList<>();
            long size = 1;
            int depth = 0;
            while (!in.nextToken().isStructEnd()) {
                String key = isObject ? in.currentName() : "";
                if (isObject) {
                    in.nextToken();
                }
                Part part = read();
                size += part.size();
                depth = Math.max(depth, part.depth() + 1);
                if (isObject) {
                    fields.put(key, part.tree());
                } else {
                    items.add(part.tree());
                }
            }
            requireBounded(size, depth);
            return new Part(isObject ? JsonObject.copyOf(fields) : JsonArray.copyOf(items), size, depth);
        }

        private Part number(Part part) {
            numbered.add(part);
            return part;
        }
    }
}
