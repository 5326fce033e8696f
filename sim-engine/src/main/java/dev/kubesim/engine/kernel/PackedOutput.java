package dev.kubesim.engine.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kubesim.engine.text.Texts;
import java.io.IOException;
import java.io.OutputStream;

/** Writes the numbers and strings of a packed snapshot. A string is spelt out once, and after that is a number. */
final class PackedOutput {
    private static final int BUFFER_BYTES = 32 * 1024;
    private static final int MAX_NUMBER_BYTES = 10;

    private final OutputStream sink;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private final Numbering<String> strings = new Numbering<>(String::compareTo);
    private int length;

    PackedOutput(OutputStream sink) {
        this.sink = sink;
    }

    /** A tag and a small number that qualifies it, as one number. */
    void tag(PackedTag tag, long operand) throws IOException {
        number(operand << PackedTag.BITS | tag.code);
    }

    void tag(PackedTag tag) throws IOException {
        tag(tag, 0);
    }

    /** The operand is the string's number from 1, or 0 before a new one: its length and width, then its characters. */
    void string(PackedTag tag, String text) throws IOException {
        int known = strings.find(text);
        tag(tag, known + 1L);
        if (known != Numbering.ABSENT) {
            return;
        }
        strings.add(text);
        boolean isWide = Texts.isWide(text);
        number(2L * text.length() + (isWide ? 1 : 0));
        if (!isWide) {
            raw(text.getBytes(ISO_8859_1));
            return;
        }
        // No charset would keep half a surrogate pair.
        for (int index = 0; index < text.length(); index++) {
            number(text.charAt(index));
        }
    }

    void integer(long value) throws IOException {
        if (value >= 0 && value <= Integer.MAX_VALUE) {
            tag(PackedTag.SMALL_INTEGER, value);
        } else {
            tag(PackedTag.INTEGER);
            number(value);
        }
    }

    /** A round value has its zeros at the low end, so the bytes are reversed to make it short. */
    void decimal(double value) throws IOException {
        tag(PackedTag.DECIMAL);
        number(Long.reverseBytes(Double.doubleToLongBits(value)));
    }

    void bytes(byte[] content) throws IOException {
        tag(PackedTag.BYTES, content.length);
        raw(content);
    }

    /** Seven bits to a byte, lowest first. The eighth says that more follow. */
    private void number(long value) throws IOException {
        if (length + MAX_NUMBER_BYTES > buffer.length) {
            flush();
        }
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            buffer[length++] = (byte) (rest | 0x80);
        }
        buffer[length++] = (byte) rest;
    }

    void raw(byte[] content) throws IOException {
        if (length + content.length > buffer.length) {
            flush();
            sink.write(content);
        } else {
            System.arraycopy(content, 0, buffer, length, content.length);
            length += content.length;
        }
    }

    void flush() throws IOException {
        sink.write(buffer, 0, length);
        length = 0;
    }
}
