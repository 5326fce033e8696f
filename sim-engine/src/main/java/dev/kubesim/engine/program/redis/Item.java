package dev.kubesim.engine.program.redis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a key holds. A set is a hash whose values are empty. */
final class Item {
    static final long NEVER = Long.MAX_VALUE;

    /** What the JVM needs for a string besides its bytes, and about what Redis does. */
    static final int BYTES_PER_STRING = 48;

    enum Type {
        STRING,
        LIST,
        HASH,
        SET
    }

    Type type = Type.STRING;
    String text = "";
    final List<String> list = new ArrayList<>();
    final Map<String, String> fields = new LinkedHashMap<>();
    long expiresAtMillis = NEVER;

    static Item of(Type type) {
        Item item = new Item();
        item.type = type;
        return item;
    }

    static Item of(String text) {
        Item item = new Item();
        item.text = text;
        return item;
    }

    Item copy() {
        Item copy = of(type);
        copy.text = text;
        copy.list.addAll(list);
        copy.fields.putAll(fields);
        copy.expiresAtMillis = expiresAtMillis;
        return copy;
    }

    boolean isEmptyCollection() {
        return type != Type.STRING && list.isEmpty() && fields.isEmpty();
    }

    /** In the order of the command that would make it. */
    List<String> contents() {
        return switch (type) {
            case STRING -> List.of(text);
            case LIST -> list;
            case SET -> List.copyOf(fields.keySet());
            case HASH ->
                fields.entrySet().stream()
                        .flatMap(field -> Stream.of(field.getKey(), field.getValue()))
                        .toList();
        };
    }

    static long bytesOf(List<String> strings) {
        return strings.stream()
                .mapToLong(string -> BYTES_PER_STRING + string.length())
                .sum();
    }
}
