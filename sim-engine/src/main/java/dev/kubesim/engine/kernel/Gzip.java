package dev.kubesim.engine.kernel;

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

    /** The checksum is verified only by reading to the end. */
    public static InputStream expanding(byte[] zipped) throws IOException {
        return new GZIPInputStream(new ByteArrayInputStream(zipped), BUFFER_BYTES);
    }
}
