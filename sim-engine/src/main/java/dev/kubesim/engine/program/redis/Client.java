package dev.kubesim.engine.program.redis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the server knows of one connection. */
final class Client {
    String ip = "";

    /** What has arrived and is not yet a whole command. */
    String unread = "";

    int database;
    boolean isAuthenticated;
    boolean isClosing;

    /** A file or a master, whose commands are history: nothing expires among them, and none is refused. */
    boolean isReplay;

    /** The port that it listens on if it is a replica, and whether it has been sent the data. */
    int replicaPort;

    boolean isReplica;

    /** The commands since MULTI. */
    @Nullable
    List<List<String>> queued;

    long queuedBytes;
    boolean hasQueuedMistake;

    /** A command that waits for a list. */
    @Nullable
    List<String> blocked;

    long blockedUntilMillis;

    static Client replay() {
        Client client = new Client();
        client.isReplay = true;
        return client;
    }
}
