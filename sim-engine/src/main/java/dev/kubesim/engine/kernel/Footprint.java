package dev.kubesim.engine.kernel;

import dev.kubesim.engine.model.Bytes;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Estimates the heap that loading a state takes, without loading it. Inside its gzip, a state is packed or is JSON. */
public final class Footprint {
    /** It is unpacked in pieces, joined, and then read into what it becomes. */
    private static final int BYTES_PER_BYTE = 3;

    private static final int BYTES_PER_VALUE = 32;
    private static final int BYTES_PER_CONTAINER = 112;

    /** Of unpacked bytes to bytes of heap. States of long strings take less, and those of many small objects more. */
    private static final int USUAL_RATIO = 6;

    private static final int BUFFER_BYTES = 64 << 10;

    private final InputStream unpacked;
    private final long limitBytes;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int position;
    private int filled;
    private long bytes;

    private Footprint(InputStream unpacked, long limitBytes) {
        this.unpacked = unpacked;
        this.limitBytes = limitBytes;
    }

    /** For a state that the engine wrote. It goes by the unpacked size, which is gzip's last four bytes. */
    public static long guess(Bytes state) {
        long unpacked = 0;
        for (int index = state.size() - 1; index >= Math.max(0, state.size() - 4); index--) {
            unpacked = (unpacked << 8) | (state.at(index) & 0xff);
        }
        return USUAL_RATIO * unpacked;
    }

    /** For any state: {@code [[],[],...]} takes fifty times its length. Counting stops once it is past the limit. */
    public static long measure(byte[] state, long limitBytes) {
        Footprint footprint = null;
        try (InputStream unpacked = new BufferedInputStream(Gzip.expanding(state))) {
            footprint = new Footprint(unpacked, limitBytes);
            unpacked.mark(StateRegistry.PACKED_HEADER.length);
            if (Arrays.equals(unpacked.readNBytes(StateRegistry.PACKED_HEADER.length), StateRegistry.PACKED_HEADER)) {
                footprint.countPacked();
            } else {
                unpacked.reset();
                footprint.countText();
            }
            return footprint.bytes;
        } catch (IOException endedOrDamaged) {
            // Loading gets no further than this, and says if something is wrong.
            return footprint == null ? 0 : footprint.bytes;
        }
    }

    private void countText() throws IOException {
        boolean inString = false;
        while (bytes <= limitBytes) {
            int character = next();
            if (character == '"') {
                inString = !inString;
            } else if (inString) {
                skip(character == '\\' ? 1 : 0);
            } else if (character == ',') {
                bytes += BYTES_PER_VALUE;
            } else if (character == '[' || character == '{') {
                bytes += BYTES_PER_CONTAINER;
            }
        }
    }

    private void countPacked() throws IOException {
        while (bytes <= limitBytes) {
            long item = number();
            long operand = item >>> PackedTag.BITS;
            switch (PackedTag.of(item)) {
                case START_OBJECT, START_ARRAY, OBJECT, ARRAY, KEYS -> bytes += BYTES_PER_CONTAINER - BYTES_PER_VALUE;
                case INTEGER, DECIMAL -> number();
                case BYTES -> skip(operand);
                case STRING, NAME -> countString(operand == 0);
                default -> {}
            }
            bytes += BYTES_PER_VALUE;
        }
    }

    /** One that has come before is only a number. */
    private void countString(boolean isNew) throws IOException {
        if (isNew) {
            long header = number();
            bytes += BYTES_PER_VALUE;
            for (long left = header >>> 1; left > 0; left--) {
                if ((header & 1) == 0) {
                    next();
                } else {
                    number();
                }
            }
        }
    }

    private long number() throws IOException {
        long value = 0;
        for (int shift = 0, part = 0x80; part >= 0x80; shift += 7) {
            part = next();
            value |= (part & 0x7FL) << shift;
        }
        return value;
    }

    private void skip(long count) throws IOException {
        for (long left = count; left > 0; left--) {
            next();
        }
    }

    private int next() throws IOException {
        if (position == filled) {
            position = 0;
            filled = unpacked.read(buffer);
            if (filled < 0 || bytes > limitBytes) {
                throw new EOFException();
            }
        }
        bytes += BYTES_PER_BYTE;
        return buffer[position++] & 0xff;
    }
}
