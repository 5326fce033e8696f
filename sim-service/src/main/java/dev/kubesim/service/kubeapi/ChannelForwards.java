package dev.kubesim.service.kubeapi;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.node.streaming.TunnelFrame;
import dev.kubesim.engine.node.streaming.TunnelNews;
import dev.kubesim.engine.text.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Port-forwarding as the Python, JavaScript and fabric8 clients do it. The socket carries one connection to each port of
 * its request. A message's first byte names its channel: 2n for the data of the nth port, and 2n + 1 for its error.
 */
final class ChannelForwards implements ForwardProtocol {
    static final String NAME = "v4.channel.k8s.io";

    private static final int MAX_PORTS = 127;
    private static final int NONE = -1;

    private final List<Integer> ports;
    private final Set<Integer> open = new TreeSet<>();
    private int channel = NONE;

    /** @param ports the request's parameter of that name */
    ChannelForwards(String ports) {
        this.ports = Splitter.onPattern("[,\n]")
                .omitEmptyStrings()
                .splitToStream(ports)
                .map(ChannelForwards::port)
                .toList();
        if (this.ports.isEmpty()) {
            throw ApiException.badRequest("query parameter \"port\" is required");
        } else if (this.ports.size() > MAX_PORTS) {
            throw ApiException.badRequest("the channels of one socket suffice for " + MAX_PORTS + " ports");
        }
    }

    /** The first message on each channel repeats its port, low byte first. */
    @Override
    public synchronized void begin(Listener listener) {
        for (int connection = 0; connection < ports.size(); connection++) {
            int port = ports.get(connection);
            Bytes greeting = Bytes.copyOf(new byte[] {(byte) port, (byte) (port >> 8)});
            listener.reply(message(2 * connection, greeting));
            listener.reply(message(2 * connection + 1, greeting));
            open.add(connection);
            listener.forward(TunnelFrame.connect(connection, port));
        }
    }

    @Override
    public synchronized void read(ByteBuf bytes, boolean beginsMessage, Listener listener) {
        channel = beginsMessage ? NONE : channel;
        if (channel == NONE && bytes.isReadable()) {
            channel = bytes.readUnsignedByte();
        }
        if (bytes.isReadable() && channel % 2 == 0 && open.contains(channel / 2)) {
            listener.forward(TunnelFrame.data(channel / 2, Bytes.copyOf(ByteBufUtil.getBytes(bytes))));
        }
    }

    @Override
    public synchronized List<byte[]> messagesOf(TunnelNews news) {
        List<byte[]> messages = new ArrayList<>();
        if (!news.bytes().isEmpty()) {
            messages.add(message(2 * news.connection(), news.bytes()));
        }
        if (!news.error().isEmpty()) {
            messages.add(message(2 * news.connection() + 1, Bytes.utf8(news.error())));
        }
        if (news.isOver()) {
            open.remove(news.connection());
        }
        return messages;
    }

    @Override
    public synchronized List<Integer> connections() {
        return List.copyOf(open);
    }

    @Override
    public synchronized boolean isOver() {
        return open.isEmpty();
    }

    private static byte[] message(int channel, Bytes content) {
        return Bytes.copyOf(new byte[] {(byte) channel}).plus(content).toArray();
    }

    private static int port(String text) {
        Integer port = Ints.tryParse(text);
        if (port == null || port < 1 || port > 65_535) {
            throw ApiException.badRequest("unable to parse \"" + text + "\" as a port from 1 to 65535");
        }
        return port;
    }
}
