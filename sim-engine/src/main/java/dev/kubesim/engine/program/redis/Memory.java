package dev.kubesim.engine.program.redis;

import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Holds the data to maxmemory, and to what a lab allows. */
final class Memory {
    /** What an empty Redis 8.0 reports as used. */
    static final long EMPTY_BYTES = 787_896;

    private Memory() {}

    static void makeRoom(Instance instance, List<String> command) {
        Keyspace keyspace = instance.server().keyspace;
        long wanted = Item.bytesOf(command);
        long maxMemory = instance.configuration().number("maxmemory");
        long allowed = maxMemory == 0 ? Long.MAX_VALUE : maxMemory - EMPTY_BYTES;
        if (keyspace.mostBytes() > allowed && instance.weigh() > allowed && !evict(instance, allowed)) {
            throw new Refusal("OOM command not allowed when used memory > 'maxmemory'.");
        } else if (keyspace.mostBytes() + wanted > Keyspace.MAX_BYTES) {
            requireWithinLimit(instance.weigh() + wanted);
        }
    }

    static void requireWithinLimit(long bytes) {
        if (bytes > Keyspace.MAX_BYTES) {
            throw Refusal.notSimulated("more than " + (Keyspace.MAX_BYTES >> 20) + " MiB of data in one Redis");
        }
    }

    /** Returns whether there is room now. */
    private static boolean evict(Instance instance, long allowed) {
        Server server = instance.server();
        String policy = instance.configuration().get("maxmemory-policy");
        if (policy.equals("noeviction")) {
            return false;
        }
        instance.context()
                .noteNotice("redis-server: which keys maxmemory-policy evicts is not simulated; the first by name go");
        server.keyspace.databases.forEach((database, items) -> {
            Iterator<Map.Entry<String, Item>> entries = items.entrySet().iterator();
            while (server.keyspace.weighedBytes > allowed && entries.hasNext()) {
                Map.Entry<String, Item> entry = entries.next();
                if (policy.startsWith("allkeys") || entry.getValue().expiresAtMillis != Item.NEVER) {
                    server.keyspace.weighedBytes -=
                            Keyspace.bytesOf(entry.getKey(), entry.getValue().contents());
                    server.propagate(database, Reply.command("DEL", entry.getKey()));
                    server.evictedKeys++;
                    entries.remove();
                }
            }
        });
        return server.keyspace.weighedBytes <= allowed;
    }
}
