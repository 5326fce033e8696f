package dev.kubesim.engine.shell.utility.files;

import static dev.kubesim.engine.shell.utility.files.TarHeader.BLOCK;

import dev.kubesim.engine.kernel.Gzip;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.io.InputStream;

/** The sizes in a tar archive, and gzip around it. */
final class TarFormat {
    static final int MAX_NAME_LENGTH = 4096;

    /** GNU's tar reads and writes twenty blocks at a time. */
    static final int GNU_RECORD_BYTES = 20 * BLOCK;

    static final int GZIP_FIRST_BYTE = 0x1F;

    private static final String TOO_LARGE =
            "what is compressed may hold at most " + (Volumes.MAX_FILE_BYTES >> 20) + " MiB";

    private TarFormat() {}

    static int padded(int size) {
        return (size + BLOCK - 1) / BLOCK * BLOCK;
    }

    static boolean isCompressed(Bytes stored) {
        return stored.size() > 2 && stored.at(0) == GZIP_FIRST_BYTE && stored.at(1) == 0x8B;
    }

    static Bytes expand(Bytes compressed) {
        try (InputStream in = Gzip.expanding(compressed)) {
            byte[] plain = in.readNBytes(Volumes.MAX_FILE_BYTES + 1);
            if (plain.length > Volumes.MAX_FILE_BYTES) {
                throw new BadInputException(TOO_LARGE);
            }
            return Bytes.copyOf(plain);
        } catch (IOException e) {
            throw new BadInputException("gzip: the compressed data is damaged", e);
        }
    }
}
