package dev.kubesim.service.storage;

import com.google.common.math.IntMath;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.PagedOutput;
import java.math.RoundingMode;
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
    public static long chargeFor(Bytes state) {
        return state.size()
                + (long) StoredBytes.BYTES_PER_ROW
                        * Math.max(1, IntMath.divide(state.size(), PART_BYTES, RoundingMode.UP));
    }

    public static boolean mayGoOn(int firstPartBytes) {
        return firstPartBytes == PART_BYTES;
    }

    public static byte[] first(Bytes state) {
        return partOf(state, 0);
    }

    public void insertRest(Bytes state, Object... key) {
        insertFrom(PART_BYTES, state, key);
    }

    /** For a state whose own row holds none of it. */
    public void insertAll(Bytes state, Object... key) {
        insertFrom(0, state, key);
    }

    private void insertFrom(int firstByte, Bytes state, Object... key) {
        for (int start = firstByte; start < state.size(); start += PART_BYTES) {
            jdbc.sql(insert).params(key).params(start, partOf(state, start)).update();
        }
    }

    /** A missing part ends it early, which its checksum then shows. */
    public Bytes whole(byte[] first, Object... key) {
        PagedOutput state = new PagedOutput();
        state.write(first);
        for (int read = first.length, last = read; last == PART_BYTES; read += last) {
            byte[] part = partAt(read, key);
            state.write(part);
            last = part.length;
        }
        return state.toBytes();
    }

    /** What {@link #insertAll} stored. */
    public Bytes all(Object... key) {
        return whole(partAt(0, key), key);
    }

    private static byte[] partOf(Bytes state, int startByte) {
        return state.slice(startByte, Math.min(startByte + PART_BYTES, state.size()))
                .toArray();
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
