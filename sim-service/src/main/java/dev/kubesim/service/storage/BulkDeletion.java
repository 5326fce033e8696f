package dev.kubesim.service.storage;

import java.util.List;
import org.springframework.boot.jdbc.autoconfigure.JdbcConnectionDetails;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Deletes many or large rows a few megabytes at a time. H2 holds all the rows of one deletion in the heap, those of a
 * cascade too, and closes its file if it runs out.
 */
@Repository
public class BulkDeletion {
    private static final long BYTES_PER_STATEMENT = 2 << 20;
    private static final int BYTES_PER_ROW = 512;

    /** A simulation's tables, with each one's large column. Parts come before what they belong to. */
    public enum Table {
        CHECKPOINT_PART("content"),
        CHECKPOINT("state"),
        SNAPSHOT_PART("content"),
        SNAPSHOT("state"),
        JOURNAL("input"),
        EVENT_BATCH("body");

        private final String largeColumn;

        Table(String largeColumn) {
            this.largeColumn = largeColumn;
        }
    }

    private final JdbcClient jdbc;
    private final boolean isEmbedded;

    BulkDeletion(JdbcClient jdbc, JdbcConnectionDetails database) {
        this.jdbc = jdbc;
        this.isEmbedded = database.getJdbcUrl().startsWith("jdbc:h2:");
    }

    /** @param condition with a {@code ?} for each value; it must name the simulation */
    public void delete(Table table, String condition, Object... values) {
        thin(table, condition, values);
        jdbc.sql("DELETE FROM " + table + " WHERE " + condition).params(values).update();
    }

    /** Leaves no more than one statement may delete. */
    void thin(Table table, String condition, Object... values) {
        if (!isEmbedded) {
            return;
        }
        String rows = " FROM " + table + " WHERE " + condition;
        List<Integer> sizes = jdbc.sql("SELECT OCTET_LENGTH(" + table.largeColumn + ")" + rows)
                .params(values)
                .query((row, number) -> row.getInt(1))
                .list();
        long bytes = 0;
        int count = 0;
        for (int size : sizes) {
            bytes += BYTES_PER_ROW + size;
            count++;
            if (bytes >= BYTES_PER_STATEMENT) {
                jdbc.sql("DELETE" + rows + " FETCH FIRST ? ROWS ONLY")
                        .params(values)
                        .param(count)
                        .update();
                bytes = 0;
                count = 0;
            }
        }
    }
}
