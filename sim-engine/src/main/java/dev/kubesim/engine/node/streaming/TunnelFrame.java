package dev.kubesim.engine.node.streaming;

import dev.kubesim.engine.text.Bytes;

/**
 * What a client outside the lab does to one connection of its {@link Tunnels tunnel}.
 *
 * @param connection the client's own number for it
 */
public record TunnelFrame(Type type, int connection, int port, Bytes bytes) {
    public enum Type {
        CONNECT,
        DATA,
        /** It will send no more, and still reads. */
        FINISH,
        RESET
    }

    public static TunnelFrame connect(int connection, int port) {
        return new TunnelFrame(Type.CONNECT, connection, port, Bytes.EMPTY);
    }

    public static TunnelFrame data(int connection, Bytes bytes) {
        return new TunnelFrame(Type.DATA, connection, 0, bytes);
    }

    public static TunnelFrame finish(int connection) {
        return new TunnelFrame(Type.FINISH, connection, 0, Bytes.EMPTY);
    }

    public static TunnelFrame reset(int connection) {
        return new TunnelFrame(Type.RESET, connection, 0, Bytes.EMPTY);
    }
}
