package dev.kubesim.service.storage;

import dev.kubesim.engine.kernel.Gzip;
import dev.kubesim.engine.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Compresses a stored column of JSON, where that is worth it. No JSON starts as gzip does. */
public final class Packing {
    private static final int MIN_BYTES = 2048;
    private static final int FIRST_BYTE_OF_GZIP = 0x1f;

    private Packing() {}

    public static byte[] pack(Bytes json) {
        return pack(json.toArray(), MIN_BYTES);
    }

    static byte[] pack(byte[] json, int minBytes) {
        return json.length < minBytes ? json : compress(json);
    }

    public static Bytes unpack(byte[] stored) {
        return Bytes.copyOf(stored.length > 0 && stored[0] == FIRST_BYTE_OF_GZIP ? expand(stored) : stored);
    }

    public static long unpackedSize(Bytes stored) {
        return !stored.isEmpty() && stored.at(0) == FIRST_BYTE_OF_GZIP ? Gzip.expandedSize(stored) : stored.size();
    }

    private static byte[] compress(byte[] plain) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = Gzip.compressing(packed)) {
            out.write(plain);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return packed.toByteArray();
    }

    private static byte[] expand(byte[] packed) {
        try (InputStream in = Gzip.expanding(Bytes.copyOf(packed))) {
            return in.readAllBytes();
        } catch (IOException damaged) {
            throw new UncheckedIOException("a stored row is damaged", damaged);
        }
    }
}
