package dev.kubesim.service.kubeapi;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.TooLongFrameException;
import java.util.List;

/**
 * Refuses a long control frame of SPDY, ahead of Netty's codec, which would gather all of its settings or inflate all of its
 * headers. See section 2.2 of SPDY/3.1.
 */
final class SpdyControlLimit extends ByteToMessageDecoder {
    /** Those of a port-forward have about a hundred. */
    static final int MAX_BYTES = 2048;

    private static final int HEADER_BYTES = 8;
    private static final int LENGTH_OFFSET = 5;

    private int remaining;

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (remaining == 0 && in.readableBytes() >= HEADER_BYTES) {
            boolean isControl = in.getByte(in.readerIndex()) < 0;
            int length = in.getUnsignedMedium(in.readerIndex() + LENGTH_OFFSET);
            if (isControl && length > MAX_BYTES) {
                in.skipBytes(in.readableBytes());
                throw new TooLongFrameException("a control frame of SPDY has at most " + MAX_BYTES + " bytes");
            }
            remaining = HEADER_BYTES + length;
        }
        int size = Math.min(remaining, in.readableBytes());
        if (size > 0) {
            remaining -= size;
            out.add(in.readRetainedSlice(size));
        }
    }
}
