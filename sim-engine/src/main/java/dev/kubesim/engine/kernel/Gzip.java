package dev.kubesim.engine.kernel;

import dev.kubesim.engine.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;

/**
 * Gzip for what is stored often and read seldom, so at its fastest level.
 *
 * <p>zlib is given no array of the heap. While it works on one, Java 17 cannot collect garbage, and another thread that
 * needs room meanwhile gets an {@link OutOfMemoryError} with the heap half empty.
 */
public final class Gzip {
    private static final int BUFFER_BYTES = 8 << 10;

    private Gzip() {}

    public static OutputStream compressing(OutputStream sink) throws IOException {
        return compressing(sink, Deflater.BEST_SPEED);
    }

    private static OutputStream compressing(OutputStream sink, int level) throws IOException {
        return new GZIPOutputStream(sink, BUFFER_BYTES) {
            {
                def.end();
                def = new OffHeapDeflater(level);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int done = 0; done < length; done += BUFFER_BYTES) {
                    super.write(bytes, offset + done, Math.min(BUFFER_BYTES, length - done));
                }
            }
        };
    }

    public static Bytes compress(Bytes plain) {
        return compress(plain, Deflater.BEST_SPEED);
    }

    /** At the level that the program gzip has by default, which takes up to five times as long. */
    public static Bytes compressAsUsual(Bytes plain) {
        return compress(plain, Deflater.DEFAULT_COMPRESSION);
    }

    private static Bytes compress(Bytes plain, int level) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = compressing(compressed, level)) {
            out.write(plain.toArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Bytes.copyOf(compressed.toByteArray());
    }

    /** What its last four bytes say, which is true only of what this wrote. */
    public static long expandedSize(Bytes zipped) {
        long size = 0;
        for (int index = zipped.size() - 1; index >= Math.max(0, zipped.size() - 4); index--) {
            size = (size << 8) | zipped.at(index);
        }
        return size;
    }

    /** The checksum is verified only by reading to the end. */
    public static InputStream expanding(Bytes zipped) throws IOException {
        return new GZIPInputStream(zipped.stream(), BUFFER_BYTES) {
            {
                inf.end();
                inf = new OffHeapInflater();
            }
        };
    }

    /** One piece of zlib's input and one of its output. */
    private static final class Window {
        private final ByteBuffer both = ByteBuffer.allocateDirect(2 * BUFFER_BYTES);

        ByteBuffer input(byte[] bytes, int offset, int length) {
            return both.slice(0, length).put(0, bytes, offset, length);
        }

        ByteBuffer output(int length) {
            return both.slice(BUFFER_BYTES, Math.min(length, BUFFER_BYTES));
        }

        int copyOutput(int count, byte[] bytes, int offset) {
            both.get(BUFFER_BYTES, bytes, offset, count);
            return count;
        }
    }

    private static final class OffHeapDeflater extends Deflater {
        private final Window window = new Window();

        OffHeapDeflater(int level) {
            super(level, true);
        }

        @Override
        public void setInput(byte[] bytes, int offset, int length) {
            setInput(window.input(bytes, offset, length));
        }

        @Override
        public int deflate(byte[] bytes, int offset, int length) {
            return window.copyOutput(deflate(window.output(length)), bytes, offset);
        }
    }

    private static final class OffHeapInflater extends Inflater {
        private final Window window = new Window();

        OffHeapInflater() {
            super(true);
        }

        @Override
        public void setInput(byte[] bytes, int offset, int length) {
            setInput(window.input(bytes, offset, length));
        }

        @Override
        public int inflate(byte[] bytes, int offset, int length) throws DataFormatException {
            return window.copyOutput(inflate(window.output(length)), bytes, offset);
        }
    }
}
