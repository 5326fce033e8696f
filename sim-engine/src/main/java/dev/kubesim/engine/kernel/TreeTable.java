package dev.kubesim.engine.kernel;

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

    record Part(Json tree, long size, int depth) {}

    private final List<Json> roots = new ArrayList<>();

    int add(Json tree) {
        roots.add(tree);
        return roots.size() - 1;
    }

    Json get(int number) {
        return roots.get(number);
    }

    /** It is empty afterwards, since Jackson's caches may keep the settings that it was passed in. */
    void write(JsonGenerator out) {
        Numbering<Json> numbers = new Numbering<>(Json::compare);
        out.writeStartArray();
        roots.forEach(root -> write(root, numbers, out));
        out.writeEndArray();
        roots.clear();
    }

    private static void write(Json tree, Numbering<Json> numbers, JsonGenerator out) {
        int number = isShared(tree) ? numbers.find(tree) : Numbering.ABSENT;
        if (number != Numbering.ABSENT) {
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
            numbers.add(tree);
        }
    }

    private static boolean isShared(Json tree) {
        return tree instanceof JsonObject
                || tree instanceof JsonArray
                || (tree instanceof JsonString string && string.value().length() >= SHARED_STRING_LENGTH);
    }

    /** Reads the array that starts at the parser's current token. */
    static TreeTable read(JsonParser in, Expansion expansion) {
        TreeTable table = new TreeTable();
        Reader reader = new Reader(in, expansion);
        while (in.nextToken() != JsonToken.END_ARRAY) {
            table.add(reader.read().tree());
        }
        return table;
    }

    private static final class Reader {
        private final JsonParser in;
        private final Expansion expansion;
        private final List<Part> numbered = new ArrayList<>();
        private final Map<String, Part> strings = new LinkedHashMap<>();

        Reader(JsonParser in, Expansion expansion) {
            this.expansion = expansion;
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
            expansion.checkTree(size, depth);
            return new Part(isObject ? JsonObject.copyOf(fields) : JsonArray.copyOf(items), size, depth);
        }

        private Part number(Part part) {
            numbered.add(part);
            return part;
        }
    }
}
