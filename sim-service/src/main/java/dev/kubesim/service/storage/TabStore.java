package dev.kubesim.service.storage;

import dev.kubesim.engine.text.Bytes;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.support.TransactionTemplate;

/** The tabs of each lab's terminal, one row each. They are charged to the lab, and deleted with it. */
@Repository
public class TabStore {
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

    /** Oldest first. */
    public List<StoredTab> read(SimulationKey key) {
        return jdbc
                .sql("SELECT body FROM terminal_tab WHERE simulation_id = ?")
                .param(key.id())
                .query((row, number) ->
                        StoredJson.read(Packing.unpack(row.getBytes("body")).text(), StoredTab.class))
                .list()
                .stream()
                .sorted(Comparator.comparingLong(tab -> tab.identity().createdMillis()))
                .toList();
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

    /** A lab that has been deleted meanwhile gets no row. */
    private void replace(Change change, Optional<byte[]> body) {
        Account account = Account.of(change.key());
        jdbc.sql("SELECT OCTET_LENGTH(body) FROM terminal_tab WHERE id = ?")
                .param(change.id())
                .query(Long.class)
                .optional()
                .ifPresent(bytes -> {
                    jdbc.sql("DELETE FROM terminal_tab WHERE id = ?")
                            .param(change.id())
                            .update();
                    stored.charge(account, -StoredBytes.BYTES_PER_ROW - bytes);
                });
        if (body.isPresent()
                && jdbc.sql(
                                        "INSERT INTO terminal_tab (id, body, simulation_id) SELECT ?, ?, id FROM simulation WHERE id = ?")
                                .params(change.id(), body.get(), change.key().id())
                                .update()
                        > 0) {
            stored.chargeRow(account, body.get().length);
        }
    }
}
