package dev.kubesim.engine.program.sqlnet;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.program.sql.Session;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that a running SQL server remembers. Its data is in its folder. */
@Stored("sql-server")
final class ServerState {
    enum Stage {
        WAITING_FOR_LOCK,
        STARTING,
        SERVING,
        STOPPING
    }

    /** One connection. It has a session once it has logged in. */
    static final class Client {
        long number;

        @Nullable
        Session session;

        boolean isHalted;
    }

    Stage stage = Stage.WAITING_FOR_LOCK;
    long stageEndMillis;
    Setup setup = new Setup("", 0, Setup.Reach.SOCKET, "", new TreeMap<>(), List.of());
    final SortedMap<Long, Client> clients = new TreeMap<>();
    long connections;

    /** Whether an init script has had a statement that is not simulated, which its later errors may follow from. */
    boolean hasSkipped;
}
