package dev.kubesim.engine.kernel;

import dev.kubesim.engine.text.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Gzip for what is stored often and read seldom, so at its fastest level. */
public final class Gzip {
    private static final int BUFFER_BYTES = 8 << 10;

    private Gzip() {}

    public static OutputStream compressing(OutputStream sink) throws IOException {
        return new GZIPOutputStream(sink, BUFFER_BYTES) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        };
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
    public static InputStream expanding(byte[] zipped) throws IOException {
        return new GZIPInputStream(new ByteArrayInputStream(zipped), BUFFER_BYTES);
    }
}
