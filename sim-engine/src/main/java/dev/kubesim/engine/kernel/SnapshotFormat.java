package dev.kubesim.engine.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.text.Bytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * How a snapshot's names and values are laid out inside its gzip. What they mean is a matter of its version, which
 * changes far more often.
 */
enum SnapshotFormat {
    /** JSON text: {@code {"format": 1, "state", "trees"}}. A tree in a section is its number among the trees. */
    TEXT(1),
    /** {@code {"format":2}}, and then the same packed in binary. */
    NUMBERED_TREES(2),
    /** {@code {"format":3}}, the version, and the packed sections with each tree in its place. */
    VERSIONED(3);

    final int number;

    SnapshotFormat(int number) {
        this.number = number;
    }

    byte[] header() {
        return ("{\"format\":" + number + "}").getBytes(UTF_8);
    }

    static InputStream unzip(Bytes snapshot) throws IOException {
        return new BufferedInputStream(Gzip.expanding(snapshot));
    }

    /** Takes a packed format's header from what {@link #unzip} gave. Anything else is left there, as text. */
    static SnapshotFormat readHeader(InputStream unzipped) throws IOException {
        byte[] versioned = VERSIONED.header();
        unzipped.mark(versioned.length);
        byte[] header = unzipped.readNBytes(versioned.length);
        if (Arrays.equals(header, versioned)) {
            return VERSIONED;
        } else if (Arrays.equals(header, NUMBERED_TREES.header())) {
            return NUMBERED_TREES;
        }
        unzipped.reset();
        return TEXT;
    }
}
