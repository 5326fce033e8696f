package dev.kubesim.service.storage;

import com.google.common.math.IntMath;
import com.google.common.primitives.Bytes;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Keeps a large state in parts: the first in its own row, and the rest in a table whose rows go when that one does. H2
 * holds a whole row in memory several times over to write it, and closes its file if it runs out.
 */
public final class StateParts {
    private static final int PART_BYTES = 256 << 10;

    private final JdbcClient jdbc;
    private final String insert;
    private final String select;

    public StateParts(JdbcClient jdbc, String table, String... keyColumns) {
        this.jdbc = jdbc;
        insert = "INSERT INTO %s (%s, start_byte, content) VALUES (%s?, ?)"
                .formatted(table, String.join(", ", keyColumns), "?, ".repeat(keyColumns.length));
        select = "SELECT content FROM %s WHERE %s = ? AND start_byte = ?"
                .formatted(table, String.join(" = ? AND ", keyColumns));
    }

    /** What a state's rows are charged. */
    public static long chargeFor(byte[] state) {
        return state.length
                + (long) StoredBytes.BYTES_PER_ROW
                        * Math.max(1, IntMath.divide(state.length, PART_BYTES, RoundingMode.UP));
    }

    public static boolean mayGoOn(int firstPartBytes) {
        return firstPartBytes == PART_BYTES;
    }

    public static byte[] first(byte[] state) {
        return state.length <= PART_BYTES ? state : Arrays.copyOf(state, PART_BYTES);
    }

    public void insertRest(byte[] state, Object... key) {
        insertFrom(PART_BYTES, state, key);
    }

    /** For a state whose own row holds none of it. */
    public void insertAll(byte[] state, Object... key) {
        insertFrom(0, state, key);
    }

    private void insertFrom(int firstByte, byte[] state, Object... key) {
        for (int start = firstByte; start < state.length; start += PART_BYTES) {
            jdbc.sql(insert)
                    .params(key)
                    .params(start, Arrays.copyOfRange(state, start, Math.min(start + PART_BYTES, state.length)))
                    .update();
        }
    }

    /** A missing part ends it early, which its checksum then shows. */
    public byte[] whole(byte[] first, Object... key) {
        List<byte[]> parts = new ArrayList<>(List.of(first));
        while (parts.get(parts.size() - 1).length == PART_BYTES) {
            parts.add(partAt(parts.size() * PART_BYTES, key));
        }
        return parts.size() == 1 ? first : Bytes.concat(parts.toArray(byte[][]::new));
    }

    /** What {@link #insertAll} stored. */
    public byte[] all(Object... key) {
        return whole(partAt(0, key), key);
    }

    private byte[] partAt(int startByte, Object... key) {
        return jdbc.sql(select)
                .params(key)
                .param(startByte)
                .query((row, number) -> row.getBytes(1))
                .optional()
                .orElse(new byte[0]);
    }
}
