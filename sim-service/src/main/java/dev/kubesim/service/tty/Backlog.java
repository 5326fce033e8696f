package dev.kubesim.service.tty;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** The bytes that have been sent to a screen and that some viewer has yet to take, by position. */
final class Backlog {
    private static final int BLOCK_BYTES = 16 << 10;

    /** All are full but the last, which grows. */
    private final Deque<byte[]> blocks = new ArrayDeque<>(1);

    private long start;
    private long end;

    long start() {
        return start;
    }

    long end() {
        return end;
    }

    long size() {
        return end - start;
    }

    void add(byte[] bytes) {
        for (int from = 0; from < bytes.length; ) {
            int offset = (int) (size() % BLOCK_BYTES);
            int length = Math.min(bytes.length - from, BLOCK_BYTES - offset);
            byte[] block = offset == 0 ? new byte[0] : blocks.removeLast();
            if (block.length < offset + length) {
                block = Arrays.copyOf(block, Math.min(BLOCK_BYTES, 2 * (offset + length)));
            }
            System.arraycopy(bytes, from, block, offset, length);
            blocks.add(block);
            from += length;
            end += length;
        }
    }

    /** Up to the end of the position's block. */
    byte[] read(long position) {
        long blockStart = start;
        for (byte[] block : blocks) {
            if (position < blockStart + BLOCK_BYTES) {
                return Arrays.copyOfRange(
                        block, (int) (position - blockStart), (int) Math.min(BLOCK_BYTES, end - blockStart));
            }
            blockStart += BLOCK_BYTES;
        }
        return new byte[0];
    }

    void dropBefore(long position) {
        if (position >= end) {
            blocks.clear();
            start = end;
        }
        for (; start + BLOCK_BYTES <= position && !blocks.isEmpty(); start += BLOCK_BYTES) {
            blocks.remove();
        }
    }
}
