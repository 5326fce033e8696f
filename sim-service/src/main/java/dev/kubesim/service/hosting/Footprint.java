package dev.kubesim.service.hosting;

import dev.kubesim.engine.model.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Estimates the heap that loading a state takes, without loading it. A state is JSON in gzip. */
final class Footprint {
    /** Text is held as it was read, and again as what it becomes. */
    private static final int BYTES_PER_CHARACTER = 2;

    private static final int BYTES_PER_VALUE = 48;
    private static final int BYTES_PER_CONTAINER = 96;

    /** Of characters to bytes of heap, in the states that the engine writes. */
    private static final int USUAL_RATIO = 6;

    private static final int BUFFER_BYTES = 64 << 10;

    private long bytes;
    private boolean inString;
    private boolean escaped;

    private Footprint() {}

    /** For a state that this service wrote. It goes by the unpacked size, which is gzip's last four bytes. */
    static long guess(Bytes state) {
        long unpacked = 0;
        for (int index = state.size() - 1; index >= Math.max(0, state.size() - 4); index--) {
            unpacked = (unpacked << 8) | (state.at(index) & 0xff);
        }
        return USUAL_RATIO * unpacked;
    }

    /** For any state: {@code [[],[],...]} takes fifty times its length. Counting stops once it is past the limit. */
    static long measure(byte[] state, long limitBytes) {
        Footprint footprint = new Footprint();
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream text = new GZIPInputStream(new ByteArrayInputStream(state), BUFFER_BYTES)) {
            for (int read = text.read(buffer); read >= 0 && footprint.bytes <= limitBytes; read = text.read(buffer)) {
                for (int index = 0; index < read; index++) {
                    footprint.count(buffer[index]);
                }
            }
            return footprint.bytes;
        } catch (IOException damaged) {
            // Loading gets no further than this, and says what is wrong.
            return footprint.bytes;
        }
    }

    private void count(byte character) {
        bytes += BYTES_PER_CHARACTER;
        if (escaped) {
            escaped = false;
        } else if (character == '"') {
            inString = !inString;
        } else if (inString) {
            escaped = character == '\\';
        } else if (character == ',') {
            bytes += BYTES_PER_VALUE;
        } else if (character == '[' || character == '{') {
            bytes += BYTES_PER_CONTAINER;
        }
    }
}
