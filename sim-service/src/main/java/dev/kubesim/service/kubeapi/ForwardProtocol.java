package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.node.streaming.TunnelFrame;
import dev.kubesim.engine.node.streaming.TunnelNews;
import io.netty.buffer.ByteBuf;
import java.util.List;

/** One of the ways in which a client puts its forwarded connections on one socket. Any thread may call it. */
interface ForwardProtocol {
    /** Where it puts what the client's bytes mean. */
    interface Listener {
        void forward(TunnelFrame frame);

        /** A message that needs no word from the Pod. */
        void reply(byte[] message);
    }

    void begin(Listener listener);

    /**
     * @param beginsMessage whether these are the first bytes of a WebSocket message
     * @throws RuntimeException if they are not the protocol
     */
    void read(ByteBuf bytes, boolean beginsMessage, Listener listener);

    List<byte[]> messagesOf(TunnelNews news);

    /** The connections that the client has not heard the end of. */
    List<Integer> connections();

    /** Whether nothing more can come, so that the socket is to be closed. */
    boolean isOver();

    /** Frees what it holds. */
    default void end() {}
}
