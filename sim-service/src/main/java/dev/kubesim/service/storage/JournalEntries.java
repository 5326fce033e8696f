package dev.kubesim.service.storage;

import dev.kubesim.engine.text.Bytes;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Each simulation's inputs. */
@Repository
public class JournalEntries {
    private static final int ENTRIES_PER_READ = 100;
    private static final int BYTES_PER_READ = 1 << 20;
    private static final String BETWEEN = """
            FROM journal WHERE simulation_id = ? AND timeline = ? AND steps >= ? AND steps < ?
            ORDER BY simulation_id, timeline, steps LIMIT ?""";

    private final JdbcClient jdbc;
    private final StoredBytes stored;

    JournalEntries(JdbcClient jdbc, StoredBytes stored) {
        this.jdbc = jdbc;
        this.stored = stored;
    }

    /** The inputs from one step of a timeline up to another, in order. It holds about a megabyte of them at a time. */
    public Iterator<JournalEntry> between(SimulationKey key, int timeline, long fromSteps, long toSteps) {
        return new com.google.common.collect.AbstractIterator<>() {
            private final Deque<Integer> sizesAhead = new ArrayDeque<>();
            private Iterator<Row> rows = Collections.emptyIterator();
            private long nextSteps = fromSteps;

            @Override
            protected @Nullable JournalEntry computeNext() {
                if (!rows.hasNext()) {
                    rows = read();
                }
                if (!rows.hasNext()) {
                    return endOfData();
                }
                Row row = rows.next();
                nextSteps = row.before().steps() + 1;
                return new JournalEntry(
                        row.before(), Packing.unpack(row.packed().toArray()), row.workedMillis());
            }

            private Iterator<Row> read() {
                if (sizesAhead.isEmpty()) {
                    sizesAhead.addAll(select("OCTET_LENGTH(input)", ENTRIES_PER_READ)
                            .query((row, number) -> row.getInt(1))
                            .list());
                }
                int count = 0;
                for (long bytes = 0; bytes < BYTES_PER_READ && !sizesAhead.isEmpty(); count++) {
                    bytes += sizesAhead.remove();
                }
                return count == 0
                        ? Collections.emptyIterator()
                        : select("timeline, steps, now_millis, input, worked_millis", count)
                                .query((row, number) -> new Row(
                                        Moment.in(row),
                                        Bytes.copyOf(row.getBytes("input")),
                                        row.getObject("worked_millis", Long.class)))
                                .list()
                                .iterator();
            }

            private JdbcClient.StatementSpec select(String columns, int limit) {
                return jdbc.sql("SELECT " + columns + " " + BETWEEN)
                        .params(key.id(), timeline, nextSteps, toSteps, limit);
            }
        };
    }

    void insert(SimulationKey key, JournalEntry entry) {
        Moment before = entry.before();
        byte[] packed = Packing.pack(entry.input());
        jdbc.sql(
                        "INSERT INTO journal (simulation_id, timeline, steps, now_millis, input, worked_millis) VALUES (?, ?, ?, ?, ?, ?)")
                .params(key.id(), before.timeline(), before.steps(), before.nowMillis(), packed)
                .param(entry.workedMillis())
                .update();
        stored.chargeRow(Account.of(key), packed.length);
    }

    private record Row(
            Moment before, Bytes packed, @Nullable Long workedMillis) {}
}
