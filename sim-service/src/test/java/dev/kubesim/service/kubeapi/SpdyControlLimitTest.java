package dev.kubesim.service.kubeapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class SpdyControlLimitTest {
    private static final int SETTINGS = 0x8003_0004;
    private static final int DATA_OF_FIRST_STREAM = 1;

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 100_000})
    void dataOfAnyLengthPassesAndALongControlFrameIsRefusedAtItsHeader(int pieceBytes) {
        ByteBuf frames = Unpooled.buffer();
        frames.writeInt(SETTINGS).writeInt(SpdyControlLimit.MAX_BYTES).writeZero(SpdyControlLimit.MAX_BYTES);
        frames.writeInt(DATA_OF_FIRST_STREAM).writeInt(8000);
        for (int word = 0; word < 2000; word++) {
            frames.writeInt(SETTINGS);
        }
        ByteBuf sent = frames.copy();
        ByteBuf passed = Unpooled.buffer();
        EmbeddedChannel channel = new EmbeddedChannel(new SpdyControlLimit());
        while (frames.isReadable()) {
            channel.writeInbound(Unpooled.copiedBuffer(frames.readSlice(Math.min(pieceBytes, frames.readableBytes()))));
        }
        for (ByteBuf piece = channel.readInbound(); piece != null; piece = channel.readInbound()) {
            passed.writeBytes(piece);
            piece.release();
        }
        assertThat(passed).isEqualTo(sent);

        ByteBuf tooLong = Unpooled.buffer().writeInt(SETTINGS).writeInt(SpdyControlLimit.MAX_BYTES + 1);
        assertThatThrownBy(() -> channel.writeInbound(tooLong)).hasMessageContaining("at most 2048 bytes");
    }
}
