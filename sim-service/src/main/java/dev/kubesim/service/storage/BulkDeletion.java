package dev.kubesim.service.storage;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Deletes many or large rows a few megabytes at a time, the lowest keys first, and gives their bytes back. Short
 * transactions leave room for the journal's. And H2 holds all the rows of one deletion in the heap, those of a cascade
 * too, and closes its file if it runs out.
 */
@Repository
public class BulkDeletion {
    private static final long BYTES_PER_TRANSACTION = 2 << 20;
    private static final int ROWS_PER_READ = 500;

    /** The tables with a large column. A row's parts must go before it. */
    public enum Table {
        CHECKPOINT_PART("content", "simulation_id, timeline, steps, now_millis, start_byte"),
        CHECKPOINT("state", "simulation_id, timeline, steps, now_millis"),
        SNAPSHOT_PART("content", "simulation_id, name, start_byte"),
        SNAPSHOT("state", "simulation_id, name"),
        JOURNAL("input", "simulation_id, timeline, steps"),
        EVENT_BATCH("body", "simulation_id, last_id"),
        RESULT_PART("content", "simulation_id, start_byte"),
        RECORDING_PART("content", "simulation_id, start_byte"),
        MIRROR_FILE("content", "mirror_id, path"),
        UNREAD_MESSAGE("content", "id"),
        IDEMPOTENT_CALL_PART("content", "id, start_byte"),
        IDEMPOTENT_CALL("body", "id");

        public static final ImmutableList<Table> OF_A_SIMULATION =
                ImmutableList.of(CHECKPOINT_PART, CHECKPOINT, SNAPSHOT_PART, SNAPSHOT, JOURNAL, EVENT_BATCH);

        private final String largeColumn;
        private final String key;

        Table(String largeColumn, String key) {
            this.largeColumn = largeColumn;
            this.key = key;
        }
    }

    private final JdbcTemplate jdbc;
    private final TransactionTemplate transactions;
    private final StoredBytes stored;

    private record Row(long bytes, List<Object> key) {}

    BulkDeletion(JdbcTemplate jdbc, DataSource database, StoredBytes stored) {
        this.jdbc = jdbc;
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(database));
        this.stored = stored;
    }

    /**
     * Gives the number of rows that it deleted.
     *
     * @param condition with a {@code ?} for each value
     */
    public int delete(Account account, Table table, String condition, Object... values) {
        String select = "SELECT OCTET_LENGTH(%s), %s FROM %s WHERE %s ORDER BY %s LIMIT %d"
                .formatted(table.largeColumn, table.key, table, condition, table.key, ROWS_PER_READ);
        int deleted = 0;
        List<Row> rows;
        do {
            rows = jdbc.query(select, (row, number) -> rowIn(row), values);
            long bytes = 0;
            for (int first = 0, end = 1; end <= rows.size(); end++) {
                bytes += rows.get(end - 1).bytes();
                if (bytes >= BYTES_PER_TRANSACTION || end == rows.size()) {
                    deleted += delete(account, table, rows.subList(first, end));
                    first = end;
                    bytes = 0;
                }
            }
        } while (rows.size() == ROWS_PER_READ);
        return deleted;
    }

    /** Another replica may be deleting the same rows, so only those that were still there count. */
    private int delete(Account account, Table table, List<Row> rows) {
        return transactions.execute(transaction -> {
            int[] counts = jdbc.batchUpdate(
                    "DELETE FROM " + table + " WHERE " + table.key.replace(",", " = ? AND") + " = ?",
                    Lists.transform(rows, row -> row.key().toArray()));
            stored.charge(
                    account,
                    -IntStream.range(0, counts.length)
                            .mapToLong(index -> counts[index] * rows.get(index).bytes())
                            .sum());
            return IntStream.of(counts).sum();
        });
    }

    private static Row rowIn(ResultSet row) throws SQLException {
        List<Object> key = new ArrayList<>();
        for (int column = 2; column <= row.getMetaData().getColumnCount(); column++) {
            key.add(row.getObject(column));
        }
        return new Row(StoredBytes.BYTES_PER_ROW + row.getLong(1), key);
    }
}
