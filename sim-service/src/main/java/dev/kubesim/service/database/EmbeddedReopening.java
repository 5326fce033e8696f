package dev.kubesim.service.database;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * After a write has failed, as on a full disk, H2 closes its file for good. Its connections still pass the pool's test,
 * and new ones join the same dead database, so nothing would ever open the file again.
 */
@Component
@ConditionalOnProperty(name = "spring.datasource.url", havingValue = "embedded", matchIfMissing = true)
final class EmbeddedReopening {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedReopening.class);

    private final HikariDataSource pool;

    EmbeddedReopening(DataSource pool) throws SQLException {
        this.pool = pool.unwrap(HikariDataSource.class);
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    synchronized void reopenIfClosed() {
        try (Connection connection = pool.getConnection()) {
            Database database =
                    ((SessionLocal) connection.unwrap(JdbcConnection.class).getSession()).getDatabase();
            if (database.getStore().getMvStore().isClosed()) {
                LOG.warn("The database's file was closed after a failure, and is being opened again");
                // H2 forgets a database by its name, so shutting one down twice would hit its successor.
                if (!database.isClosing()) {
                    database.shutdownImmediately();
                }
                pool.getHikariPoolMXBean().softEvictConnections();
            }
        } catch (SQLException stillAway) {
            LOG.warn("The database cannot be opened yet: {}", stillAway.getMessage());
        }
    }
}
