package dev.kubesim.service.sharding;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.text.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.apache.pekko.serialization.JSerializer;

/** Named in {@code sharding.conf}. */
public final class FrameSerializer extends JSerializer {
    private static final int IDENTIFIER = 7355;
    private static final int HEADER_BYTES = 1 + 3 * Integer.BYTES + 2 * Long.BYTES;
    private static final ImmutableList<Frame.Kind> KINDS = ImmutableList.copyOf(Frame.Kind.values());

    @Override
    public int identifier() {
        return IDENTIFIER;
    }

    @Override
    public boolean includeManifest() {
        return false;
    }

    @Override
    public byte[] toBinary(Object message) {
        Frame frame = (Frame) message;
        return ByteBuffer.allocate(HEADER_BYTES + frame.piece().size())
                .put((byte) KINDS.indexOf(frame.kind()))
                .putInt(frame.shard())
                .putLong(frame.call().getMostSignificantBits())
                .putLong(frame.call().getLeastSignificantBits())
                .putInt(frame.index())
                .putInt(frame.count())
                .put(frame.piece().toArray())
                .array();
    }

    @Override
    public Object fromBinaryJava(byte[] bytes, Class<?> manifest) {
        ByteBuffer header = ByteBuffer.wrap(bytes);
        return new Frame(
                KINDS.get(header.get()),
                header.getInt(),
                new UUID(header.getLong(), header.getLong()),
                header.getInt(),
                header.getInt(),
                Bytes.copyOf(Arrays.copyOfRange(bytes, HEADER_BYTES, bytes.length)));
    }
}
