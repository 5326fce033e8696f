package dev.kubesim.service.database;

import com.zaxxer.hikari.HikariDataSource;
import dev.kubesim.service.problem.Problem;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Looks after the embedded database's file. With another database it does nothing. */
@Component
public final class DatabaseFile {
    private static final Logger LOG = LoggerFactory.getLogger(DatabaseFile.class);
    private static final int MIN_LIVE_PERCENT = 50;
    private static final int MAX_REWRITTEN_BYTES = 8 << 20;

    private final HikariDataSource pool;
    private final JdbcTemplate jdbc;

    /** Keeps the file from being compacted while it is copied. */
    private final Object rearranging = new Object();

    DatabaseFile(DataSource pool, JdbcTemplate jdbc) throws SQLException {
        this.pool = pool.unwrap(HikariDataSource.class);
        this.jdbc = jdbc;
    }

    /**
     * Each commit writes a chunk, whose space is used again only when nothing in it is live. H2's background thread
     * would gather what is left of old chunks, but WRITE_DELAY=0 turns it off, and so this does its work.
     */
    @Scheduled(initialDelay = 5, fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
    public void compact() {
        withDatabase(database -> {
            MVStore store = database.getStore().getMvStore();
            synchronized (rearranging) {
                if (!store.isClosed() && store.compact(MIN_LIVE_PERCENT, MAX_REWRITTEN_BYTES)) {
                    store.commit();
                }
            }
        });
    }

    /**
     * After a write has failed, as on a full disk, H2 closes its file for good. Its connections still pass the pool's
     * test, and new ones join the same dead database, so nothing else would ever open the file again.
     */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    synchronized void reopenIfClosed() {
        withDatabase(database -> {
            if (database.getStore().getMvStore().isClosed()) {
                LOG.warn("The database's file was closed after a failure, and is being opened again");
                // H2 forgets a database by its name, so shutting one down twice would hit its successor.
                if (!database.isClosing()) {
                    database.shutdownImmediately();
                }
                pool.getHikariPoolMXBean().softEvictConnections();
            }
        });
    }

    /** Writes a ZIP file with every commit made so far. The service goes on meanwhile. */
    public void backUp(Path target) {
        if (!isEmbedded()) {
            throw Problem.conflict(
                    "the database is not the embedded one; back it up with its own tools, such as pg_dump");
        }
        synchronized (rearranging) {
            jdbc.update("BACKUP TO ?", target.toString());
        }
    }

    private boolean isEmbedded() {
        return !PostgresConnections.isPostgres(pool.getJdbcUrl());
    }

    private void withDatabase(Consumer<Database> work) {
        if (isEmbedded()) {
            try (Connection connection = pool.getConnection()) {
                work.accept(
                        ((SessionLocal) connection.unwrap(JdbcConnection.class).getSession()).getDatabase());
            } catch (SQLException away) {
                LOG.warn("The database cannot be opened: {}", away.getMessage());
            }
        }
    }
}
