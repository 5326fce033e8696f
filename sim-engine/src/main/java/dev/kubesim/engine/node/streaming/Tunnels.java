package dev.kubesim.engine.node.streaming;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.kernel.Timers;
import dev.kubesim.engine.network.Connection;
import dev.kubesim.engine.network.Network;
import dev.kubesim.engine.network.Peer;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.network.SocketTable;
import dev.kubesim.engine.node.kubelet.Inspector;
import dev.kubesim.engine.node.runtime.ContainerRuntime;
import dev.kubesim.engine.node.runtime.Sandbox;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The port-forwards of clients outside the lab. A tunnel leads to one Pod, and carries connections to the ports of its
 * loopback. What the Pod sends stays in the connection until an input takes it, so a slow client holds the Pod back.
 */
public final class Tunnels {
    public static final int MAX_TUNNELS = 256;
    public static final int MAX_CONNECTIONS = 1024;

    /** How far a client may be ahead of the Pod on one connection: about what the kernels between them would hold. */
    private static final int WINDOW_BYTES = 1 << 20;

    /** Once one direction has ended, containerd gives the other this long. */
    private static final long LINGER_MILLIS = 1000;

    private static final int TLS_HANDSHAKE = 0x16;

    private static final class State {
        long lastId;
        final SortedMap<Long, Tunnel> open = new TreeMap<>();
    }

    private static final class Tunnel {
        String podUid = "";
        String node = "";
        final SortedMap<Integer, Forwarded> connections = new TreeMap<>();
    }

    private static final class Forwarded {
        int port;

        /** It has none once it has failed. */
        @Nullable
        Long socket;

        String error = "";
        boolean hasSpoken;
        boolean isLingering;
        boolean hasLingered;
    }

    private record Linger(long tunnel, int connection) {}

    private final Kernel kernel;
    private final Network network;
    private final ContainerRuntime runtime;
    private final Inspector inspector;
    private final State state;
    private final Timers<Linger> lingers;

    public Tunnels(Kernel kernel, Network network, ContainerRuntime runtime, Inspector inspector) {
        this.kernel = kernel;
        this.network = network;
        this.runtime = runtime;
        this.inspector = inspector;
        state = kernel.stateOutsideDigest("tunnels", State.class, State::new);
        lingers = kernel.processTimers("tunnel-lingers", Linger.class, linger -> {
            requireNonNull(get(linger.tunnel()).connections.get(linger.connection())).hasLingered = true;
        });
    }

    /** The request has been authorised, and the Pod has a sandbox. */
    public long open(String podUid) {
        if (state.open.size() >= MAX_TUNNELS) {
            throw ApiException.badRequest(Notices.PREFIX + "a lab has at most " + MAX_TUNNELS + " port-forwards");
        }
        Tunnel tunnel = new Tunnel();
        tunnel.podUid = podUid;
        tunnel.node = runtime.sandbox(podUid).orElseThrow().node();
        state.open.put(++state.lastId, tunnel);
        return state.lastId;
    }

    /** A frame for a connection that is over is dropped. */
    public void send(long id, List<TunnelFrame> frames) {
        Tunnel tunnel = get(id);
        kernel.meter().uninterrupted(() -> {
            frames.forEach(frame -> send(id, tunnel, frame));
            return frames;
        });
    }

    /** The connections that have news share the bytes equally. */
    public List<TunnelNews> take(long id, int maxBytes) {
        Tunnel tunnel = get(id);
        List<Integer> ready = tunnel.connections.entrySet().stream()
                .filter(entry -> hasNews(id, entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        List<TunnelNews> news = new ArrayList<>();
        for (int number : ready) {
            news.add(take(id, tunnel, number, Math.max(1, maxBytes / ready.size())));
        }
        return news;
    }

    /** What has been sent still arrives. */
    public void close(long id) {
        Tunnel tunnel = get(id);
        List.copyOf(tunnel.connections.keySet()).forEach(number -> forget(id, tunnel, number));
        state.open.remove(id);
    }

    public List<Long> ids() {
        return List.copyOf(state.open.keySet());
    }

    /** Whether it is open, and the API server and the kubelet through which it runs are still there. */
    public boolean isIntact(long id) {
        Tunnel tunnel = state.open.get(id);
        return tunnel != null
                && inspector.isReachable(tunnel.node)
                && !kernel.outages().isStopped(SystemComponent.Server.API_SERVER);
    }

    public boolean hasConnections(long id) {
        return state.open.containsKey(id) && !get(id).connections.isEmpty();
    }

    /** How much there is to take. The end of a connection counts as a byte. */
    public long readyBytes(long id) {
        return get(id).connections.values().stream()
                .filter(connection -> hasNews(id, connection))
                .mapToLong(connection ->
                        socketOf(id, connection).map(Socket::unreadBytes).orElse(0) + 1L)
                .sum();
    }

    /** Whether the client should send more. As in SPDY, one connection whose server does not read holds back all. */
    public boolean hasRoom(long id) {
        return get(id).connections.values().stream()
                .flatMap(connection -> socketOf(id, connection).stream())
                .noneMatch(socket -> socket.isAheadBy(WINDOW_BYTES));
    }

    private void send(long id, Tunnel tunnel, TunnelFrame frame) {
        Forwarded connection = tunnel.connections.get(frame.connection());
        if (connection == null) {
            if (frame.type() == TunnelFrame.Type.CONNECT) {
                tunnel.connections.put(frame.connection(), connect(id, tunnel, frame.port()));
            }
            return;
        }
        switch (frame.type()) {
            case CONNECT -> {}
            case DATA -> write(id, tunnel, connection, frame.bytes());
            case FINISH ->
                socketOf(id, connection).ifPresent(socket -> {
                    socket.finish();
                    linger(id, frame.connection(), connection);
                });
            case RESET -> forget(id, tunnel, frame.connection());
        }
    }

    private Forwarded connect(long id, Tunnel tunnel, int port) {
        Forwarded connection = new Forwarded();
        connection.port = port;
        connection.error =
                ForwardErrors.ofConnecting(runtime, tunnel.podUid, port).orElse("");
        if (connection.error.isEmpty()) {
            try {
                connection.socket = dial(id, tunnel, port).id();
            } catch (BadInputException refusal) {
                fail(id, tunnel, connection, Notices.PREFIX + refusal.getMessage());
            }
        }
        return connection;
    }

    private Socket dial(long id, Tunnel tunnel, int port) {
        Sandbox sandbox = runtime.sandbox(tunnel.podUid).orElseThrow();
        if (tunnel.connections.size() >= MAX_CONNECTIONS) {
            throw new BadInputException("a port-forward carries at most " + MAX_CONNECTIONS + " connections at once");
        } else if (runtime.ports().hasOwnProtocol(sandbox, port)) {
            throw new BadInputException(tell("this server's wire protocol is not simulated, so a client outside the lab"
                    + " cannot talk to it; use its own client by kubectl exec"));
        }
        Peer pod = network.peerOf(sandbox.podKey(), sandbox.podUid(), sandbox.node(), sandbox.ip());
        Connection route = network.connect(pod, "127.0.0.1", port, "TCP");
        if (!route.isOpen()) {
            throw new BadInputException(route.reason());
        }
        return socketsOf(id).connect(route);
    }

    private void write(long id, Tunnel tunnel, Forwarded connection, Bytes bytes) {
        boolean beginsTls = !connection.hasSpoken && !bytes.isEmpty() && bytes.at(0) == TLS_HANDSHAKE;
        connection.hasSpoken |= !bytes.isEmpty();
        if (beginsTls
                && runtime.sandbox(tunnel.podUid)
                        .filter(sandbox -> runtime.ports().speaksTls(sandbox, connection.port, true))
                        .isPresent()) {
            fail(
                    id,
                    tunnel,
                    connection,
                    Notices.PREFIX + tell("TLS from outside the lab is not simulated; use curl -k in its terminal"));
        }
        socketOf(id, connection).ifPresent(socket -> socket.write(bytes));
    }

    private TunnelNews take(long id, Tunnel tunnel, int number, int maxBytes) {
        Forwarded connection = requireNonNull(tunnel.connections.get(number));
        socketOf(id, connection).flatMap(Socket::failure).ifPresent(why -> fail(id, tunnel, connection, why));
        Socket socket = socketOf(id, connection).orElse(null);
        Bytes bytes = socket == null
                ? Bytes.EMPTY
                : socket.read(Math.min(maxBytes, socket.unreadBytes())).orElseThrow();
        boolean isOver = socket == null || isOver(connection, socket);
        if (isOver) {
            forget(id, tunnel, number);
        } else if (requireNonNull(socket).isAtEnd()) {
            linger(id, number, connection);
        }
        return new TunnelNews(number, bytes, isOver, connection.error);
    }

    private boolean hasNews(long id, Forwarded connection) {
        return socketOf(id, connection)
                .map(socket -> socket.unreadBytes() > 0
                        || isOver(connection, socket)
                        || (socket.isAtEnd() && !connection.isLingering))
                .orElse(true);
    }

    private static boolean isOver(Forwarded connection, Socket socket) {
        return socket.unreadBytes() == 0 && (connection.hasLingered || (socket.isAtEnd() && !socket.isWritable()));
    }

    private void linger(long id, int number, Forwarded connection) {
        if (!connection.isLingering) {
            connection.isLingering = true;
            lingers.setAfter(new Linger(id, number), LINGER_MILLIS);
        }
    }

    private void fail(long id, Tunnel tunnel, Forwarded connection, String cause) {
        socketOf(id, connection).ifPresent(Socket::close);
        connection.socket = null;
        connection.error = ForwardErrors.of(tunnel.podUid, connection.port, cause);
    }

    private void forget(long id, Tunnel tunnel, int number) {
        socketOf(id, requireNonNull(tunnel.connections.remove(number))).ifPresent(Socket::close);
        lingers.cancel(new Linger(id, number));
    }

    private String tell(String notice) {
        kernel.notices().told(notice);
        return notice;
    }

    private Optional<Socket> socketOf(long id, Forwarded connection) {
        return Optional.ofNullable(connection.socket).map(socketsOf(id)::get);
    }

    private SocketTable socketsOf(long id) {
        return network.socketsOf("tunnel:" + id, kernel.meter()::note);
    }

    private Tunnel get(long id) {
        Tunnel tunnel = state.open.get(id);
        if (tunnel == null) {
            throw new NotFoundException("port-forward " + id + " is not open");
        }
        return tunnel;
    }
}
