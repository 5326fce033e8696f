package dev.kubesim.service.sharding;

import dev.kubesim.engine.text.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * The one message that replicas exchange. Pekko limits a message's size, so a call or an answer travels in pieces.
 *
 * @param index which of the {@code count} pieces this is
 */
record Frame(Kind kind, int shard, UUID call, int index, int count, Bytes piece) {
    /** Pekko's limit is 256 KiB, with its own headers. */
    static final int PIECE_BYTES = 192 * 1024;

    private static final Bytes NOTHING = Bytes.copyOf(new byte[0]);

    enum Kind {
        CALL,
        ANSWER,
        /** The caller is still waiting. */
        WAITING,
        /** The keeper is still working. */
        WORKING,
        /** The caller has gone. */
        CANCELLED,
        /** The keeper does not know the call: it went to an earlier keeper, or a piece never came. */
        LOST
    }

    static Frame signal(Kind kind, int shard, UUID call) {
        return new Frame(kind, shard, call, 0, 1, NOTHING);
    }

    static List<Frame> split(Kind kind, int shard, UUID call, byte[] whole) {
        int count = whole.length / PIECE_BYTES + 1;
        return IntStream.range(0, count)
                .mapToObj(index -> {
                    int start = index * PIECE_BYTES;
                    byte[] piece = Arrays.copyOfRange(whole, start, Math.min(whole.length, start + PIECE_BYTES));
                    return new Frame(kind, shard, call, index, count, Bytes.copyOf(piece));
                })
                .toList();
    }

    Frame reply(Kind signal) {
        return signal(signal, shard, call);
    }

    boolean isLast() {
        return index == count - 1;
    }
}
