package dev.kubesim.service.commandlog;

import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * One command's output, by position: both streams in the order written. It is kept in blocks, with a bit for each byte's
 * stream, so it takes the same room however small the writes were.
 */
final class OutputBuffer {
    private static final int BLOCK_BYTES = 16 << 10;
    private static final int MAX_CONTINUATION_BYTES = 3;

    /** What a chunk of a page counts for besides its bytes. */
    private static final int CHUNK_BYTES = 64;

    private static final class Block {
        byte[] bytes = new byte[0];
        final BitSet isError = new BitSet(0);
    }

    /** All are full but the last. */
    private final List<Block> blocks = new ArrayList<>();

    private long start;
    private long end;

    OutputBuffer(long position) {
        start = position;
        end = position;
    }

    long start() {
        return start;
    }

    long end() {
        return end;
    }

    /** How many of the bytes come before a UTF-8 character that has only begun. */
    static int wholeCharacters(Bytes bytes) {
        int lead = bytes.size() - 1;
        while (lead > 0 && lead > bytes.size() - MAX_CONTINUATION_BYTES && isContinuation(bytes.at(lead))) {
            lead--;
        }
        int length = lead < 0 ? 0 : Integer.numberOfLeadingZeros(~(bytes.at(lead) << 24));
        return length > 1 && length <= 4 && lead + length > bytes.size() ? lead : bytes.size();
    }

    void append(Bytes chunk, boolean isError) {
        byte[] bytes = chunk.toArray();
        for (int from = 0; from < bytes.length; ) {
            int offset = offsetOf(end);
            if (offset == 0) {
                blocks.add(new Block());
            }
            Block block = blockOf(end);
            int size = Math.min(bytes.length - from, BLOCK_BYTES - offset);
            if (offset + size > block.bytes.length) {
                block.bytes = Arrays.copyOf(block.bytes, Math.min(BLOCK_BYTES, Math.max(offset + size, 2 * offset)));
            }
            System.arraycopy(bytes, from, block.bytes, offset, size);
            block.isError.set(offset, offset + size, isError);
            from += size;
            end += size;
        }
    }

    /** One chunk for each run of one stream. None ends within a character that goes on in this buffer. */
    List<CommandUpdate.Output> read(long commandId, long from, int maxBytes) {
        List<CommandUpdate.Output> chunks = new ArrayList<>();
        long room = maxBytes;
        for (long position = from; position < end && room > CHUNK_BYTES; ) {
            boolean isError = blockOf(position).isError.get(offsetOf(position));
            long to = endOfRun(position, isError, Math.min(end, position + room));
            for (int back = 0; back < MAX_CONTINUATION_BYTES && to == position + room - back && isWithin(to); back++) {
                to--;
            }
            chunks.add(new CommandUpdate.Output(commandId, isError, copy(position, to)));
            room -= to - position + CHUNK_BYTES;
            position = to;
        }
        return chunks;
    }

    /** Drops the whole blocks before a position, or everything if that is the end. */
    void dropBefore(long position) {
        if (position >= end) {
            blocks.clear();
            start = end;
        } else if (position > start) {
            int count = (int) ((position - start) / BLOCK_BYTES);
            blocks.subList(0, count).clear();
            start += (long) count * BLOCK_BYTES;
        }
    }

    private long endOfRun(long from, boolean isError, long limit) {
        long position = from;
        while (position < limit) {
            BitSet errors = blockOf(position).isError;
            int offset = offsetOf(position);
            int change = isError ? errors.nextClearBit(offset) : errors.nextSetBit(offset);
            if (change >= 0 && change < BLOCK_BYTES) {
                return Math.min(limit, position + change - offset);
            }
            position += BLOCK_BYTES - offset;
        }
        return limit;
    }

    private Bytes copy(long from, long to) {
        byte[] bytes = new byte[(int) (to - from)];
        for (int done = 0; done < bytes.length; ) {
            int offset = offsetOf(from + done);
            int size = Math.min(bytes.length - done, BLOCK_BYTES - offset);
            System.arraycopy(blockOf(from + done).bytes, offset, bytes, done, size);
            done += size;
        }
        return Bytes.copyOf(bytes);
    }

    private boolean isWithin(long position) {
        return position < end && isContinuation(blockOf(position).bytes[offsetOf(position)]);
    }

    private static boolean isContinuation(int value) {
        return (value & 0xC0) == 0x80;
    }

    private Block blockOf(long position) {
        return blocks.get((int) ((position - start) / BLOCK_BYTES));
    }

    private int offsetOf(long position) {
        return (int) ((position - start) % BLOCK_BYTES);
    }
}
