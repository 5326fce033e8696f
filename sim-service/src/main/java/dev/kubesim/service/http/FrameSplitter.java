package dev.kubesim.service.http;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import java.util.List;

/**
 * Cuts a client's WebSocket frames into fragments, ahead of Netty's decoder, which holds a frame whole. Clients send a whole
 * archive as one frame. See section 5.2 of RFC 6455.
 */
public final class FrameSplitter extends ByteToMessageDecoder {
    /** A multiple of four, so that each fragment keeps its frame's mask. */
    public static final int MAX_BYTES = 65_532;

    private static final int FINAL = 0x80;
    private static final int MASKED = 0x80;
    private static final int LENGTH_IN_TWO = 126;
    private static final int LENGTH_IN_EIGHT = 127;

    private boolean isInFrame;
    private boolean isFinal;
    private int opcode;
    private int mask;
    private long remaining;

    /** On a connection that has just become a WebSocket, unless it has closed already. */
    public static void install(Channel socket) {
        ChannelHandlerContext decoder = socket.pipeline().context(WebSocketFrameDecoder.class);
        if (decoder != null) {
            socket.pipeline().addBefore(decoder.name(), null, new FrameSplitter());
        }
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (!isInFrame && !readHeader(in)) {
            return;
        }
        int size = (int) Math.min(remaining, MAX_BYTES);
        if (in.readableBytes() < size) {
            return;
        }
        remaining -= size;
        isInFrame = remaining > 0;
        ByteBuf fragment = context.alloc().buffer(size + 8).writeByte(opcode | (isFinal && !isInFrame ? FINAL : 0));
        if (size < LENGTH_IN_TWO) {
            fragment.writeByte(MASKED | size);
        } else {
            fragment.writeByte(MASKED | LENGTH_IN_TWO).writeShort(size);
        }
        out.add(fragment.writeInt(mask).writeBytes(in, size));
        opcode = 0;
    }

    private boolean readHeader(ByteBuf in) {
        if (in.readableBytes() < 2) {
            return false;
        }
        int second = in.getUnsignedByte(in.readerIndex() + 1);
        int length = second & ~MASKED;
        if (in.readableBytes() < 6 + (length == LENGTH_IN_EIGHT ? 8 : length == LENGTH_IN_TWO ? 2 : 0)) {
            return false;
        }
        int first = in.readUnsignedByte();
        in.skipBytes(1);
        remaining =
                length == LENGTH_IN_EIGHT ? in.readLong() : length == LENGTH_IN_TWO ? in.readUnsignedShort() : length;
        if (remaining < 0 || (second & MASKED) == 0) {
            throw new CorruptedFrameException("a client's frame must be masked, and its length not negative");
        }
        mask = in.readInt();
        isFinal = (first & FINAL) != 0;
        opcode = first & ~FINAL;
        isInFrame = true;
        return true;
    }
}
