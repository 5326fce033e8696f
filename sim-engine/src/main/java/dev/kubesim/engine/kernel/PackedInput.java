package dev.kubesim.engine.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kubesim.engine.model.JsonString;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Reads what {@link PackedOutput} wrote, as it is unzipped. Damage shows as an {@link IOException} or an {@link
 * IndexOutOfBoundsException}. No length is believed before its bytes have come.
 */
final class PackedInput {
    private static final int BUFFER_BYTES = 32 * 1024;

    private final InputStream source;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private final List<JsonString> strings = new ArrayList<>();
    private int position;
    private int filled;
    private long passed;
    private int operand;

    PackedInput(InputStream source) {
        this.source = source;
    }

    PackedTag next() throws IOException {
        long item = number();
        operand = (int) Objects.checkIndex(item >>> PackedTag.BITS, Integer.MAX_VALUE + 1L);
        return PackedTag.of(item);
    }

    /** Of the last tag. */
    int operand() {
        return operand;
    }

    /** Whether the last tag's string has come before. */
    boolean isRepeat() {
        return operand > 0;
    }

    JsonString string() throws IOException {
        if (isRepeat()) {
            return strings.get(operand - 1);
        }
        long header = number();
        int length = (int) Objects.checkIndex(header >>> 1, Integer.MAX_VALUE);
        JsonString string = new JsonString((header & 1) == 0 ? narrow(length) : wide(length));
        strings.add(string);
        return string;
    }

    private String narrow(int length) throws IOException {
        if (length > filled - position) {
            return new String(take(length), ISO_8859_1);
        }
        position += length;
        return new String(buffer, position - length, length, ISO_8859_1);
    }

    private String wide(int length) throws IOException {
        StringBuilder characters = new StringBuilder(Math.min(length, BUFFER_BYTES));
        while (characters.length() < length) {
            characters.append((char) number());
        }
        return characters.toString();
    }

    double decimal() throws IOException {
        return Double.longBitsToDouble(Long.reverseBytes(number()));
    }

    byte[] bytes() throws IOException {
        return take(operand);
    }

    private byte[] take(int length) throws IOException {
        byte[] content = new byte[Math.min(length, BUFFER_BYTES)];
        for (int taken = 0; taken < length; ) {
            fillIfEmpty();
            if (taken == content.length) {
                content = Arrays.copyOf(content, (int) Math.min(length, 4L * taken));
            }
            int count = Math.min(content.length - taken, filled - position);
            System.arraycopy(buffer, position, content, taken, count);
            position += count;
            taken += count;
        }
        return content;
    }

    long number() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = nextByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new IOException("a number does not end");
    }

    int nextByte() throws IOException {
        fillIfEmpty();
        return buffer[position++] & 0xFF;
    }

    /** How many bytes have been read. */
    long count() {
        return passed + position;
    }

    /** Reaching the end also makes gzip verify its checksum. */
    boolean isAtEnd() throws IOException {
        return position == filled && source.read() < 0;
    }

    private void fillIfEmpty() throws IOException {
        if (position == filled) {
            passed += filled;
            position = 0;
            filled = source.readNBytes(buffer, 0, buffer.length);
            if (filled == 0) {
                throw new EOFException();
            }
        }
    }
}
