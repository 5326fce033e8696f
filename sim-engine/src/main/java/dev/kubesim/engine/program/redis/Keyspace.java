package dev.kubesim.engine.program.redis;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** The numbered databases. A key that has expired stays until a write or a weighing meets it, so reading changes nothing. */
final class Keyspace {
    static final long MAX_BYTES = 8 << 20;

    private static final int BYTES_PER_KEY = 128;

    final SortedMap<Integer, SortedMap<String, Item>> databases = new TreeMap<>();

    /** Their size when they were last weighed, and the most that they can have grown by since. */
    long weighedBytes;

    long unweighedBytes;

    SortedMap<String, Item> read(int database) {
        return databases.getOrDefault(database, ImmutableSortedMap.of());
    }

    SortedMap<String, Item> write(int database) {
        return databases.computeIfAbsent(database, unused -> new TreeMap<>());
    }

    List<String> liveKeys(int database, long nowMillis, Work work) {
        work.charge(60L * read(database).size());
        return read(database).entrySet().stream()
                .filter(entry -> entry.getValue().expiresAtMillis > nowMillis)
                .map(Map.Entry::getKey)
                .toList();
    }

    long mostBytes() {
        return weighedBytes + unweighedBytes;
    }

    void mayGrowBy(List<String> command) {
        unweighedBytes += BYTES_PER_KEY + 2 * Item.bytesOf(command);
    }

    /** @param expired hears of each key that it drops */
    long weigh(long nowMillis, Work work, BiConsumer<Integer, String> expired) {
        long bytes = 0;
        for (int database : databases.keySet()) {
            for (Map.Entry<String, Item> entry :
                    ImmutableMap.copyOf(read(database)).entrySet()) {
                List<String> contents = entry.getValue().contents();
                work.charge(200 + 20L * contents.size());
                if (entry.getValue().expiresAtMillis <= nowMillis) {
                    write(database).remove(entry.getKey());
                    expired.accept(database, entry.getKey());
                } else {
                    bytes += bytesOf(entry.getKey(), contents);
                }
            }
        }
        weighedBytes = bytes;
        unweighedBytes = 0;
        return bytes;
    }

    static long bytesOf(String key, List<String> contents) {
        return BYTES_PER_KEY + key.length() + Item.bytesOf(contents);
    }

    /** The commands that would make all of it. */
    String dump(Work work) {
        StringBuilder out = new StringBuilder();
        databases.forEach((database, items) -> {
            out.append(Reply.command("SELECT", database.toString()));
            items.forEach((key, item) -> {
                String verb = switch (item.type) {
                    case STRING -> "SET";
                    case LIST -> "RPUSH";
                    case HASH -> "HSET";
                    case SET -> "SADD";
                };
                List<String> words = ImmutableList.<String>builder()
                        .add(verb, key)
                        .addAll(item.contents())
                        .build();
                work.charge(6 * Item.bytesOf(words));
                out.append(Reply.strings(words).encoded()).append(expiryOf(key, item));
            });
        });
        return out.toString();
    }

    static String expiryOf(String key, Item item) {
        return item.expiresAtMillis == Item.NEVER
                ? ""
                : Reply.command("PEXPIREAT", key, Long.toString(item.expiresAtMillis));
    }
}
