package dev.kubesim.engine.network;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.Optional;
import java.util.function.BiFunction;

/** Plays the server's side of a byte stream for all that answers only whole HTTP requests. It takes one, and closes. */
record HttpBridge(Server server, BiFunction<Connection, String, Bytes> refusal) {
    private static final String ON_BEHALF_OF = "http:";

    interface Server {
        /** Empty if it has taken over the socket, to answer later. */
        Optional<HttpReply> serve(Socket client, Connection connection, HttpCall call);
    }

    /** Its name where it holds a connection for a process, which ends with that. Where there is no process, it is "". */
    static String ownerFor(String process) {
        return ON_BEHALF_OF + process;
    }

    static boolean isOwner(String owner) {
        return owner.isEmpty() || owner.startsWith(ON_BEHALF_OF);
    }

    /** Call it whenever something arrives. Returns how long its answer takes, round trip included; 0 if it gave none. */
    long serve(Socket socket, Connection connection) {
        long latencyMillis = 0;
        try {
            Optional<HttpCall> call = socket.readRequest();
            if (call.isPresent()) {
                HttpReply reply = server.serve(socket, connection, call.get()).orElse(null);
                if (reply == null) {
                    return 0;
                }
                socket.write(reply.status() == 0 ? Bytes.EMPTY : reply.toBytes(call.get()));
                latencyMillis = reply.latencyMillis();
            } else if (!socket.isAtEnd()) {
                return 0;
            }
        } catch (NotHttpException other) {
            socket.write(refusal.apply(connection, socket.readLine().orElse("")));
        } catch (BadInputException malformed) {
            socket.write(HttpReply.text(400, "kubesim: " + malformed.getMessage() + "\n")
                    .toBytes(HttpCall.get("/", Headers.NONE, socket.peerIp())));
        }
        socket.close();
        return latencyMillis;
    }
}
