package dev.kubesim.engine.network;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;

/** The sockets of one owner, such as a process, during one step. */
public final class SocketTable {
    private final Streams streams;
    private final String owner;
    private final LongConsumer payForBytes;

    SocketTable(Streams streams, String owner, LongConsumer payForBytes) {
        this.streams = streams;
        this.owner = owner;
        this.payForBytes = payForBytes;
    }

    /**
     * Establishes a connection that the network has found open.
     *
     * @throws BadInputException if the lab has too many
     */
    public Socket connect(Connection connection) {
        return socket(streams.open(connection, owner), false);
    }

    /** The client that has waited longest at the ports that the owner listens on. */
    public Optional<Socket> accept() {
        return waiting().stream().findFirst().map(this::accept);
    }

    /** All the clients that wait there. */
    public List<Socket> acceptAll() {
        return waiting().stream().map(this::accept).toList();
    }

    /** Those that it has connected or accepted and not yet closed, oldest first. */
    public List<Socket> open() {
        List<Socket> sockets = new ArrayList<>();
        for (long id : streams.ownedBy(owner)) {
            Established stream = streams.get(id);
            if (holds(stream.client)) {
                sockets.add(socket(id, false));
            }
            if (holds(stream.server) && stream.accepted) {
                sockets.add(socket(id, true));
            }
        }
        return sockets;
    }

    /** One of {@link #open}, by its {@link Socket#id}. */
    public Socket get(long socketId) {
        boolean isServer = socketId % 2 == 1;
        checkArgument(holds(streams.get(socketId / 2).end(isServer)), "%s has no socket %s", owner, socketId);
        return socket(socketId / 2, isServer);
    }

    /** Turns away those who wait at a port that the owner no longer listens on. */
    public void refuseWaiting(IntPredicate port) {
        waiting().stream().filter(id -> port.test(streams.get(id).port)).forEach(id -> streams.close(id, true));
    }

    public void closeAll() {
        refuseWaiting(port -> true);
        open().forEach(Socket::close);
        streams.ownedBy(HttpBridge.ownerFor(owner)).forEach(id -> streams.close(id, true));
    }

    private List<Long> waiting() {
        return streams.ownedBy(owner).stream()
                .filter(id -> holds(streams.get(id).server) && !streams.get(id).accepted)
                .toList();
    }

    private Socket accept(long id) {
        streams.get(id).accepted = true;
        return socket(id, true);
    }

    private boolean holds(Established.End end) {
        return end.owner.equals(owner) && !end.closed;
    }

    private Socket socket(long id, boolean isServer) {
        return new Socket(streams, id, isServer, payForBytes);
    }
}
