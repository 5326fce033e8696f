package dev.kubesim.engine.program.redis;

import dev.kubesim.engine.kernel.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that a running redis-server remembers. */
@Stored("redis-server")
final class Server {
    enum Stage {
        CONFIGURED,
        STARTING,
        SERVING,
        STOPPING
    }

    Stage stage = Stage.CONFIGURED;

    /** When STARTING or STOPPING is over. */
    long stageEndMillis;

    final Configuration configuration = new Configuration();
    final Keyspace keyspace = new Keyspace();
    final SortedMap<Long, Client> clients = new TreeMap<>();

    @Nullable
    MasterLink master;

    /** The writes that the append-only file and the replicas have not been given, and the database that those have selected. */
    final List<String> unsent = new ArrayList<>();

    int sentDatabase = -1;
    long changes;
    long savedAtMillis;
    long triedSaveAtMillis;
    boolean hasSaveFailed;
    long evictedKeys;
    long claimedBytes = -1;

    /** Notes a write for the append-only file and the replicas. */
    void propagate(int database, String encoded) {
        if (database != sentDatabase) {
            unsent.add(Reply.command("SELECT", Integer.toString(database)));
            sentDatabase = database;
        }
        unsent.add(encoded);
    }
}
