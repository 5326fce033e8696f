package dev.kubesim.engine.program.sqlnet;

import java.util.List;
import java.util.SortedMap;

/**
 * What a server's arguments and files have told it.
 *
 * @param accessRules PostgreSQL's pg_hba.conf, each line as its words
 */
public record Setup(
        String folder,
        int port,
        Reach reach,
        String socket,
        SortedMap<String, String> settings,
        List<List<String>> accessRules) {
    /** Who can connect. */
    public enum Reach {
        SOCKET,
        LOOPBACK,
        NETWORK
    }
}
