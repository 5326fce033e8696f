package dev.kubesim.engine.shell.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.UnifiedDiff;
import dev.kubesim.engine.text.Work;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.List;

/** Bytes as text and back, without loss: a byte that is not UTF-8 travels as a lone surrogate. */
public final class Text {
    private static final char ESCAPES = 0xDC00;
    private static final int NANOS_PER_ESCAPE = 40;

    private Text() {}

    public static String decode(Bytes bytes, Work work) {
        work.charge(bytes.size());
        String text = bytes.text();
        if (text.indexOf(0xFFFD) < 0) {
            return text;
        }
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes.toArray());
        CharBuffer out = CharBuffer.allocate(bytes.size());
        while (decoder.decode(in, out, true).isError()) {
            work.charge(NANOS_PER_ESCAPE);
            out.put(ofByte(in.get()));
        }
        return out.flip().toString();
    }

    public static Bytes encode(String text, Work work) {
        work.charge(2L * text.length());
        ByteArrayOutputStream out = null;
        int from = 0;
        for (int index = 0; index < text.length(); index++) {
            char c = text.charAt(index);
            if ((c & 0xFF00) == ESCAPES && (index == 0 || !Character.isHighSurrogate(text.charAt(index - 1)))) {
                work.charge(NANOS_PER_ESCAPE);
                out = out == null ? new ByteArrayOutputStream() : out;
                out.writeBytes(text.substring(from, index).getBytes(UTF_8));
                out.write(c & 0xFF);
                from = index + 1;
            }
        }
        if (out == null) {
            return Bytes.utf8(text);
        }
        out.writeBytes(text.substring(from).getBytes(UTF_8));
        return Bytes.copyOf(out.toByteArray());
    }

    /** The character that {@link #encode} writes as exactly this byte. */
    public static char ofByte(int value) {
        int unsigned = value & 0xFF;
        return (char) (unsigned < 0x80 ? unsigned : ESCAPES | unsigned);
    }

    /** The lines, without their newlines. A last line need not have one. */
    public static List<String> lines(String text, Work work) {
        List<String> lines = UnifiedDiff.linesWithEnds(text, work);
        lines.replaceAll(line -> line.endsWith("\n") ? line.substring(0, line.length() - 1) : line);
        return lines;
    }

    /** Stops a command whose text has outgrown a file. Merely failing would let a loop build that text over and over. */
    public static void checkLength(long length) {
        if (length > Volumes.MAX_FILE_BYTES) {
            throw new Work.Exceeded("text is longer than the limit of " + (Volumes.MAX_FILE_BYTES >> 20) + " MiB");
        }
    }
}
