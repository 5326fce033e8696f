package dev.kubesim.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;

/**
 * Go's strings, which may hold any bytes, as Java's. A byte that is no part of a UTF-8 character is a lone surrogate
 * from U+DC80 up, so a picture or a key that passes through a template comes out as it went in.
 */
public final class RawText {
    private static final int ESCAPE = 0xDC00;

    private RawText() {}

    public static String decode(byte[] bytes) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length);
        while (decoder.decode(in, out, true).isError()) {
            out.put((char) (ESCAPE + Byte.toUnsignedInt(in.get())));
        }
        return out.flip().toString();
    }

    public static byte[] encode(String text) {
        ByteArrayOutputStream out = new ByteArrayOutputStream(text.length());
        int start = 0;
        for (int index = 0; index < text.length(); index++) {
            if (isRawByte(text.charAt(index)) && Texts.isLoneSurrogate(text, index)) {
                out.writeBytes(text.substring(start, index).getBytes(UTF_8));
                out.write(text.charAt(index) - ESCAPE);
                start = index + 1;
            }
        }
        out.writeBytes(text.substring(start).getBytes(UTF_8));
        return out.toByteArray();
    }

    public static boolean isRawByte(int codePoint) {
        return codePoint >= ESCAPE + 0x80 && codePoint <= ESCAPE + 0xff;
    }

    /** Go's {@code len}. */
    public static int size(String text) {
        return isAscii(text) ? text.length() : encode(text).length;
    }

    /** Go's {@code text[from:to]}, which counts bytes. */
    public static String slice(String text, int from, int to) {
        return isAscii(text) ? text.substring(from, to) : decode(Arrays.copyOfRange(encode(text), from, to));
    }

    private static boolean isAscii(String text) {
        return CharMatcher.ascii().matchesAllOf(text);
    }
}
