package dev.kubesim.engine.program.redis;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.shell.process.Wait;
import java.util.List;
import java.util.Optional;

/** Reads the clients' commands and answers them, for as long as a step may go on. */
record Connections(Instance instance) {
    private static final String PROTECTED =
            "DENIED Redis is running in protected mode because protected mode is enabled and no password is set for the default user. In this mode connections are only accepted from the loopback interface.";

    Wait serve() {
        Server server = instance.server();
        for (Socket socket : instance.context().sockets().acceptAll()) {
            Client client = newClient(socket.peerIp());
            server.clients.put(socket.id(), client);
            turnAway(client).ifPresent(reply -> {
                socket.print(reply.encoded());
                client.isClosing = true;
            });
        }
        List<Long> ids = List.copyOf(server.clients.keySet());
        ids.forEach(this::serve);
        // One client's push may have come after another's turn to wait for it.
        ids.stream()
                .filter(id -> server.clients.containsKey(id) && server.clients.get(id).blocked != null)
                .forEach(this::serve);
        long deadline = server.clients.values().stream()
                .filter(client -> client.blocked != null)
                .mapToLong(client -> client.blockedUntilMillis)
                .min()
                .orElse(Long.MAX_VALUE);
        return instance.context()
                .untilSocketEvent()
                .or(Wait.until(instance.process().shouldYield() ? 0 : deadline));
    }

    Client newClient(String ip) {
        Client client = new Client();
        client.ip = ip;
        client.isAuthenticated = instance.configuration().get("requirepass").isEmpty();
        return client;
    }

    Optional<Reply> turnAway(Client client) {
        return instance.configuration().isOn("protected-mode") && client.isAuthenticated && !Ports.isLoopback(client.ip)
                ? Optional.of(Reply.error(PROTECTED))
                : Optional.empty();
    }

    private void serve(long id) {
        Client client = requireNonNull(instance.server().clients.get(id));
        Socket socket = instance.context().sockets().get(id);
        RespReader reader = new RespReader(client.unread + Reply.chars(socket.read()), instance.process());
        boolean isDrained = false;
        try {
            retryBlocked(client, socket);
            while (!isDrained
                    && !client.isClosing
                    && client.blocked == null
                    && !socket.isFull()
                    && isServing()
                    && !instance.process().shouldYield()) {
                Optional<List<String>> words = reader.command();
                isDrained = words.isEmpty();
                words.filter(found -> !found.isEmpty()).ifPresent(found -> run(client, socket, found));
            }
            client.unread = reader.rest();
            Memory.requireWithinLimit(client.unread.length());
        } catch (Refusal refusal) {
            socket.write(Reply.bytes(Reply.error(refusal.text()).encoded()));
            client.isClosing = true;
        }
        if (client.isClosing || (socket.isAtEnd() && (isDrained || client.blocked != null))) {
            socket.close();
            instance.server().clients.remove(id);
            if (client.isReplica) {
                instance.log("* Connection with replica " + client.ip + ":" + client.replicaPort + " lost.");
            }
        }
    }

    private void retryBlocked(Client client, Socket socket) {
        List<String> words = client.blocked;
        long deadline = client.blockedUntilMillis;
        if (words != null && !socket.isAtEnd()) {
            client.blocked = null;
            run(client, socket, words);
            client.blockedUntilMillis = deadline;
            if (client.blocked != null && instance.now() >= deadline) {
                client.blocked = null;
                socket.print(Reply.NIL_ARRAY.encoded());
            }
        }
    }

    private void run(Client client, Socket socket, List<String> words) {
        if (Ascii.equalsIgnoreCase(words.get(0), "host:") || Ascii.equalsIgnoreCase(words.get(0), "post")) {
            instance.log(
                    "# Possible SECURITY ATTACK detected. It looks like somebody is sending POST or Host: commands to Redis. Connection from "
                            + client.ip + " aborted.");
            client.isClosing = true;
        } else if (!words.get(words.size() - 1).startsWith("HTTP/1.")
                || !words.get(0).equals("GET")) {
            // The request line gets no answer, since Redis drops what it has not yet sent when it meets "Host:".
            Reply reply = Commands.run(instance, client, words);
            if (client.blocked == null && isServing()) {
                socket.write(Reply.bytes(reply.encoded()));
            }
        }
    }

    private boolean isServing() {
        return instance.server().stage == Server.Stage.SERVING;
    }
}
