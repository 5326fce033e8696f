package dev.kubesim.engine.program.nginx.config;

/** The kinds of block, which nginx calls contexts. */
public enum Level {
    MAIN,
    EVENTS,
    HTTP,
    SERVER,
    LOCATION,
    UPSTREAM,
    SERVER_IF,
    LOCATION_IF,
    LIMIT_EXCEPT,
    STREAM,
    STREAM_SERVER,
    STREAM_UPSTREAM,
    MAIL,
    MAIL_SERVER,
    /** Rows of words in place of directives, as in "map" and "types". */
    TABLE;

    /** That of the block which this directive opens here. */
    Level inside(String directive) {
        return switch (directive) {
            case "events" -> EVENTS;
            case "http" -> HTTP;
            case "stream" -> STREAM;
            case "mail" -> MAIL;
            case "server" -> this == HTTP ? SERVER : this == STREAM ? STREAM_SERVER : MAIL_SERVER;
            case "upstream" -> this == HTTP ? UPSTREAM : STREAM_UPSTREAM;
            case "location" -> LOCATION;
            case "if" -> this == SERVER ? SERVER_IF : LOCATION_IF;
            case "limit_except" -> LIMIT_EXCEPT;
            default -> TABLE;
        };
    }

    /** Whether more than the syntax of its directives is simulated. */
    boolean isSimulated() {
        return compareTo(STREAM) < 0;
    }
}
