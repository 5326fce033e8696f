package dev.kubesim.engine.program.sqlnet;

import org.jspecify.annotations.Nullable;

/**
 * What a client sends, as one {@link Sealed} line. Each gets one {@link Answer}.
 *
 * @param stopsOnError whether the server is to pass over all that follows, if this fails
 */
public record Message(
        Kind kind,
        String text,
        String pattern,
        boolean stopsOnError,
        @Nullable Login login) {
    /** DESCRIBE is one of psql's listings. */
    public enum Kind {
        LOGIN,
        QUERY,
        DESCRIBE,
        SHUTDOWN
    }

    /** @param isLocal whether it has come by way of the server's socket file, which the loopback interface stands in for */
    public record Login(boolean isPostgres, String user, String password, String database, boolean isLocal) {
        /** The user of a client that only wants to know whether the server answers. */
        public static final String ONLY_ASKING = "\0";
    }

    public static Message query(String sql, boolean stopsOnError) {
        return new Message(Kind.QUERY, sql, "", stopsOnError, null);
    }
}
