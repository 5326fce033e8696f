package dev.kubesim.service.kubeapi;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.node.streaming.TunnelFrame;
import dev.kubesim.engine.node.streaming.TunnelNews;
import dev.kubesim.engine.node.streaming.Tunnels;
import dev.kubesim.engine.text.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.spdy.DefaultSpdyDataFrame;
import io.netty.handler.codec.spdy.DefaultSpdyRstStreamFrame;
import io.netty.handler.codec.spdy.DefaultSpdySynReplyFrame;
import io.netty.handler.codec.spdy.SpdyDataFrame;
import io.netty.handler.codec.spdy.SpdyFrame;
import io.netty.handler.codec.spdy.SpdyFrameCodec;
import io.netty.handler.codec.spdy.SpdyPingFrame;
import io.netty.handler.codec.spdy.SpdyRstStreamFrame;
import io.netty.handler.codec.spdy.SpdyStreamStatus;
import io.netty.handler.codec.spdy.SpdySynStreamFrame;
import io.netty.handler.codec.spdy.SpdyVersion;
import io.netty.util.ReferenceCountUtil;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Port-forwarding as client-go does it. For each connection the client opens two SPDY streams with the same request id: one
 * for its data and one for an error. Go's SPDY has no flow control. A connection is known by the id of its data stream.
 */
final class SpdyForwards implements ForwardProtocol {
    static final String NAME = "portforward.k8s.io";
    static final String NAME_IN_WEBSOCKET = "SPDY/3.1+" + NAME;

    /** Above the engine's limit, whose refusal names it. */
    private static final int MAX_REQUESTS = 2 * Tunnels.MAX_CONNECTIONS;

    private static final int MAX_REQUEST_ID_LENGTH = 64;

    private record Stream(int id, boolean isData, int port) {}

    private final EmbeddedChannel codec =
            new EmbeddedChannel(new SpdyControlLimit(), new SpdyFrameCodec(SpdyVersion.SPDY_3_1));
    private final Map<String, Stream> unpaired = new HashMap<>();
    private final Map<Integer, Integer> errorStreams = new HashMap<>();

    @Override
    public void begin(Listener listener) {}

    @Override
    public synchronized void read(ByteBuf bytes, boolean beginsMessage, Listener listener) {
        codec.writeInbound(Unpooled.copiedBuffer(bytes));
        for (Object frame = codec.readInbound(); frame != null; frame = codec.readInbound()) {
            try {
                take(frame, listener);
            } finally {
                ReferenceCountUtil.release(frame);
            }
        }
    }

    @Override
    public synchronized List<byte[]> messagesOf(TunnelNews news) {
        Integer errorStream = errorStreams.get(news.connection());
        List<byte[]> messages = new ArrayList<>();
        if (errorStream != null && !news.bytes().isEmpty()) {
            messages.add(data(news.connection(), news.bytes()));
        }
        if (errorStream != null && !news.error().isEmpty()) {
            messages.add(data(errorStream, Bytes.utf8(news.error())));
        }
        if (errorStream != null && news.isOver()) {
            errorStreams.remove(news.connection());
            messages.add(endOf(errorStream));
            messages.add(endOf(news.connection()));
        }
        return messages;
    }

    @Override
    public synchronized List<Integer> connections() {
        return List.copyOf(errorStreams.keySet());
    }

    @Override
    public boolean isOver() {
        return false;
    }

    @Override
    public synchronized void end() {
        errorStreams.clear();
        codec.finishAndReleaseAll();
    }

    private void take(Object frame, Listener listener) {
        if (frame instanceof SpdySynStreamFrame opening) {
            open(opening, listener);
        } else if (frame instanceof SpdyDataFrame data && errorStreams.containsKey(data.streamId())) {
            if (data.content().isReadable()) {
                listener.forward(TunnelFrame.data(data.streamId(), Bytes.copyOf(ByteBufUtil.getBytes(data.content()))));
            }
            if (data.isLast()) {
                listener.forward(TunnelFrame.finish(data.streamId()));
            }
        } else if (frame instanceof SpdyRstStreamFrame reset && errorStreams.containsKey(reset.streamId())) {
            listener.forward(TunnelFrame.reset(reset.streamId()));
            // The client goes on waiting for the end of the error stream.
            listener.reply(endOf(errorStreams.remove(reset.streamId())));
        } else if (frame instanceof SpdyPingFrame ping) {
            listener.reply(encode(ping));
        }
    }

    private void open(SpdySynStreamFrame opening, Listener listener) {
        String type = header(opening, "streamtype");
        int port = Objects.requireNonNullElse(Ints.tryParse(header(opening, "port")), 0);
        Stream stream = new Stream(opening.streamId(), type.equals("data"), port);
        String given = header(opening, "requestid");
        // A client that names no request opens the error stream first, and the data stream next.
        String request = given.isEmpty() ? "stream " + (stream.id() - (stream.isData() ? 2 : 0)) : given;
        Stream first = unpaired.get(request);
        if (!(stream.isData() || type.equals("error"))
                || port < 1
                || port > 65_535
                || request.length() > MAX_REQUEST_ID_LENGTH
                || (first == null
                        ? unpaired.size() + errorStreams.size() >= MAX_REQUESTS
                        : first.isData() == stream.isData())) {
            listener.reply(encode(new DefaultSpdyRstStreamFrame(stream.id(), SpdyStreamStatus.REFUSED_STREAM)));
            return;
        }
        DefaultSpdySynReplyFrame reply = new DefaultSpdySynReplyFrame(stream.id());
        // Netty leaves out an empty block of headers, and Go's reader needs one.
        reply.headers().add("streamtype", type);
        listener.reply(encode(reply));
        if (first == null) {
            unpaired.put(request, stream);
        } else {
            unpaired.remove(request);
            Stream data = stream.isData() ? stream : first;
            errorStreams.put(data.id(), (stream.isData() ? first : stream).id());
            listener.forward(TunnelFrame.connect(data.id(), data.port()));
        }
    }

    private static String header(SpdySynStreamFrame frame, String name) {
        return Objects.requireNonNullElse(frame.headers().getAsString(name), "");
    }

    private byte[] data(int stream, Bytes bytes) {
        return encode(new DefaultSpdyDataFrame(stream, Unpooled.wrappedBuffer(bytes.toArray())));
    }

    private byte[] endOf(int stream) {
        return encode(new DefaultSpdyDataFrame(stream).setLast(true));
    }

    private byte[] encode(SpdyFrame frame) {
        codec.writeOutbound(frame);
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        for (ByteBuf piece = codec.readOutbound(); piece != null; piece = codec.readOutbound()) {
            message.writeBytes(ByteBufUtil.getBytes(piece));
            piece.release();
        }
        return message.toByteArray();
    }
}
