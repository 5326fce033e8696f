package dev.kubesim.engine.network;

import java.util.Optional;

/**
 * Where an HTTP request ends up.
 *
 * @param call as it arrives there, after any rewriting
 * @param ownReply the answer of a proxy that could not pass it on; the connection's reason says why
 */
record Delivery(Connection connection, HttpCall call, Optional<HttpReply> ownReply) {
    static Delivery direct(Connection connection, HttpCall call) {
        return new Delivery(connection, call.from(connection.from().ip()), Optional.empty());
    }
}
