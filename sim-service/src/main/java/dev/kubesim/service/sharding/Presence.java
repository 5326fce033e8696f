package dev.kubesim.service.sharding;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Shows through the database that a cluster is running: each member holds a shared advisory lock, which goes when the
 * member does. Without it, a first seed that restarts and hears nothing for a few seconds would found a second cluster.
 */
final class Presence {
    private static final Logger LOG = LoggerFactory.getLogger(Presence.class);
    private static final String LOCK = "(7355, hashtext(current_schema()))";
    private static final int CHECK_SECONDS = 5;

    private final DataSource database;
    private @Nullable Connection holder;

    Presence(DataSource database) {
        this.database = database;
    }

    boolean anyMember() {
        return !JdbcClient.create(database)
                .sql("SELECT pg_try_advisory_xact_lock" + LOCK)
                .query(Boolean.class)
                .single();
    }

    /** Takes the lock, or takes it again if its connection has broken. */
    synchronized void show() {
        try {
            if (holder == null || !holder.isValid(CHECK_SECONDS)) {
                withdraw();
                holder = database.getConnection();
                execute(holder, "SELECT pg_advisory_lock_shared" + LOCK);
            }
        } catch (SQLException failure) {
            LOG.warn("Could not show this replica in the database: {}", failure.getMessage());
            withdraw();
        }
    }

    synchronized void withdraw() {
        try (Connection held = holder) {
            holder = null;
            if (held != null) {
                execute(held, "SELECT pg_advisory_unlock_all()");
            }
        } catch (SQLException failure) {
            LOG.debug("The lock has gone with its connection", failure);
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
