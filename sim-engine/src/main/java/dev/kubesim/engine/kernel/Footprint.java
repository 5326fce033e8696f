package dev.kubesim.engine.kernel;

import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.io.InputStream;

/** Estimates the heap that loading a snapshot takes, without loading it. */
public final class Footprint {
    /** While a string is read, it is there this many times more. So is all of a snapshot that is text. */
    private static final int COPIES = 2;

    static final int BYTES_PER_VALUE = 32;
    static final int BYTES_PER_CONTAINER = 112;

    /** Of unpacked bytes to bytes of heap. States of long strings take less, and those of many small objects more. */
    private static final int USUAL_RATIO = 6;

    private final PackedInput in;
    private final long limitBytes;
    private long structureBytes;
    private long copiedBytes;

    private Footprint(PackedInput in, long limitBytes) {
        this.in = in;
        this.limitBytes = limitBytes;
    }

    /** For a snapshot that the engine wrote. It goes by the unpacked size, which is gzip's last four bytes. */
    public static long guess(Bytes snapshot) {
        return USUAL_RATIO * Gzip.expandedSize(snapshot);
    }

    /** For any snapshot: {@code [[],[],...]} takes fifty times its length. Counting stops once it is past the limit. */
    public static long measure(Bytes snapshot, long limitBytes) {
        Footprint footprint = null;
        try (InputStream unzipped = SnapshotFormat.unzip(snapshot)) {
            boolean isText = SnapshotFormat.readHeader(unzipped) == SnapshotFormat.TEXT;
            footprint = new Footprint(new PackedInput(unzipped), limitBytes);
            if (isText) {
                footprint.countText();
            } else {
                footprint.countPacked();
            }
            return footprint.bytes();
        } catch (IOException | IndexOutOfBoundsException endedOrDamaged) {
            // Loading gets no further than this, and says if something is wrong.
            return footprint == null ? 0 : footprint.bytes();
        }
    }

    private long bytes() {
        return structureBytes + in.count() + COPIES * copiedBytes;
    }

    private boolean isWithinLimit() {
        return bytes() <= limitBytes;
    }

    private void countText() throws IOException {
        boolean inString = false;
        while (isWithinLimit()) {
            int character = in.nextByte();
            copiedBytes = in.count();
            if (character == '"') {
                inString = !inString;
            } else if (inString) {
                skip(character == '\\' ? 1 : 0, false);
            } else if (character == ',') {
                structureBytes += BYTES_PER_VALUE;
            } else if (character == '[' || character == '{') {
                structureBytes += BYTES_PER_CONTAINER;
            }
        }
    }

    private void countPacked() throws IOException {
        while (isWithinLimit()) {
            switch (in.next()) {
                case START_OBJECT, START_ARRAY, OBJECT, ARRAY, KEYS ->
                    structureBytes += BYTES_PER_CONTAINER - BYTES_PER_VALUE;
                case INTEGER, DECIMAL -> in.number();
                case BYTES -> skip(in.operand(), false);
                case STRING, NAME -> countString();
                default -> {}
            }
            structureBytes += BYTES_PER_VALUE;
        }
    }

    /** One that has come before is only a number. */
    private void countString() throws IOException {
        if (!in.isRepeat()) {
            long header = in.number();
            structureBytes += BYTES_PER_VALUE;
            skip(header >>> 1, (header & 1) == 1);
        }
    }

    private void skip(long count, boolean areNumbers) throws IOException {
        for (long left = count; left > 0 && isWithinLimit(); left--) {
            copiedBytes = Math.max(copiedBytes, count - left);
            if (areNumbers) {
                in.number();
                structureBytes++;
            } else {
                in.nextByte();
            }
        }
    }
}
