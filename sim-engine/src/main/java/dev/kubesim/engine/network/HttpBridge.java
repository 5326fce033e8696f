package dev.kubesim.engine.network;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.Optional;
import java.util.function.BiFunction;

/** Plays the server's side of a byte stream for all that answers only whole HTTP requests. It takes one, and closes. */
record HttpBridge(BiFunction<Connection, HttpCall, HttpReply> server) {
    /** Call it whenever something arrives. Returns how long its answer takes, round trip included; 0 if it gave none. */
    long serve(Socket socket, Connection connection) {
        long latencyMillis = 0;
        try {
            Optional<HttpCall> call = socket.readRequest();
            if (call.isPresent()) {
                HttpReply reply =
                        connection.reachesApiServer() ? HttpReply.TLS_EXPECTED : server.apply(connection, call.get());
                socket.write(reply.status() == 0 ? Bytes.EMPTY : reply.toBytes(call.get()));
                latencyMillis = reply.latencyMillis();
            } else if (!socket.isAtEnd()) {
                return 0;
            }
        } catch (NotHttpException other) {
            // It is dropped, as by a server that waits for another protocol.
        } catch (BadInputException malformed) {
            socket.write(HttpReply.text(400, "kubesim: " + malformed.getMessage() + "\n")
                    .toBytes(HttpCall.get("/", Headers.NONE, socket.peerIp())));
        }
        socket.close();
        return latencyMillis;
    }
}
