package dev.kubesim.engine.program.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.kubesim.engine.kernel.StateCodec;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.util.Optional;

/** JSON on one line behind its checksum, for the files and the connections. Text that was edited by hand is never decoded. */
public final class Sealed {
    private static final int NANOS_PER_BYTE = 25;
    private static final int SEAL_LENGTH = 8;

    private Sealed() {}

    public static Bytes write(Object value, Work work) {
        String json = JsonText.compact(StateCodec.toJson(value, value.getClass()));
        work.charge(5000 + (long) NANOS_PER_BYTE * json.length());
        return Bytes.utf8(seal(json, value.getClass()) + json + "\n");
    }

    public static <T> Optional<T> read(String line, Class<T> type, Work work) {
        work.charge(5000 + (long) NANOS_PER_BYTE * line.length());
        String json = line.substring(Math.min(SEAL_LENGTH, line.length())).stripTrailing();
        return line.startsWith(seal(json, type)) ? Optional.of(StateCodec.fromText(json, type)) : Optional.empty();
    }

    private static String seal(String json, Class<?> type) {
        return Hashing.murmur3_32_fixed(type == Catalog.class ? 1 : 2)
                .hashString(json, UTF_8)
                .toString();
    }
}
