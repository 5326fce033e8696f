package dev.kubesim.service.storage;

import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.support.TransactionTemplate;

/** The tabs of each lab's terminal, one row each. They are charged to the lab, and deleted with it. */
@Repository
public class TabStore {
    private static final Logger LOG = LoggerFactory.getLogger(TabStore.class);

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;
    private final StoredBytes stored;

    /** @param tab empty to delete it */
    public record Change(SimulationKey key, String id, Optional<StoredTab> tab) {}

    TabStore(JdbcClient jdbc, DataSource database, StoredBytes stored) {
        this.jdbc = jdbc;
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(database));
        this.stored = stored;
    }

    /** Oldest first. One that cannot be read is left out, since it must not keep its lab from waking. */
    public List<StoredTab> read(SimulationKey key) {
        List<byte[]> bodies = jdbc.sql("SELECT body FROM terminal_tab WHERE simulation_id = ?")
                .param(key.id())
                .query((row, number) -> row.getBytes("body"))
                .list();
        List<StoredTab> tabs = new ArrayList<>();
        for (byte[] body : bodies) {
            try {
                tabs.add(StoredJson.read(Packing.unpack(body).text(), StoredTab.class));
            } catch (RuntimeException damaged) {
                LOG.warn(
                        "A terminal's tab of {} cannot be read: {}",
                        key,
                        damaged.getClass().getSimpleName());
            }
        }
        tabs.sort(Comparator.comparingLong(tab -> tab.identity().createdMillis()));
        return tabs;
    }

    public void write(List<Change> changes) {
        List<Optional<byte[]>> bodies = changes.stream()
                .map(change -> change.tab().map(tab -> Packing.pack(Bytes.utf8(StoredJson.write(tab)))))
                .toList();
        if (!changes.isEmpty()) {
            transactions.executeWithoutResult(transaction -> {
                for (int index = 0; index < changes.size(); index++) {
                    replace(changes.get(index), bodies.get(index));
                }
            });
        }
    }

    private void replace(Change change, Optional<byte[]> body) {
        Optional<Long> before = jdbc.sql("SELECT OCTET_LENGTH(body) FROM terminal_tab WHERE id = ?")
                .param(change.id())
                .query(Long.class)
                .optional();
        JdbcClient.StatementSpec statement;
        if (body.isEmpty()) {
            statement = jdbc.sql("DELETE FROM terminal_tab WHERE id = ?").param(change.id());
        } else if (before.isPresent()) {
            statement =
                    jdbc.sql("UPDATE terminal_tab SET body = ? WHERE id = ?").params(body.get(), change.id());
        } else {
            // A lab that has been deleted meanwhile gets no row.
            statement = jdbc.sql(
                            "INSERT INTO terminal_tab (id, body, simulation_id) SELECT ?, ?, id FROM simulation WHERE id = ?")
                    .params(change.id(), body.get(), change.key().id());
        }
        if (statement.update() > 0) {
            stored.charge(
                    Account.of(change.key()),
                    body.map(bytes -> StoredBytes.BYTES_PER_ROW + bytes.length).orElse(0)
                            - before.map(bytes -> StoredBytes.BYTES_PER_ROW + bytes)
                                    .orElse(0L));
        }
    }
}
