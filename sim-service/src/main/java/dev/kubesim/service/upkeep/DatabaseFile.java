package dev.kubesim.service.upkeep;

import dev.kubesim.service.problem.Problem;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The embedded database's file. It is not compacted while it is being copied. */
@Component
final class DatabaseFile {
    private static final int MIN_LIVE_PERCENT = 50;
    private static final int MAX_REWRITTEN_BYTES = 8 << 20;

    private final JdbcTemplate jdbc;

    DatabaseFile(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * Each commit writes a chunk, whose space is used again only when nothing in it is live. H2's background thread
     * would gather what is left of old chunks, but WRITE_DELAY=0 turns it off, and so this does its work.
     */
    @Scheduled(initialDelay = 5, fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
    synchronized void compact() {
        jdbc.execute((ConnectionCallback<Boolean>) connection -> {
            storeOf(connection)
                    .filter(store -> store.compact(MIN_LIVE_PERCENT, MAX_REWRITTEN_BYTES))
                    .ifPresent(MVStore::commit);
            return true;
        });
    }

    /** A commit is written before it is answered, which a kill cannot undo. This bounds what a power cut can. */
    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void flush() {
        jdbc.execute((ConnectionCallback<Boolean>) connection -> {
            storeOf(connection).filter(store -> !store.isClosed()).ifPresent(MVStore::sync);
            return true;
        });
    }

    /** Writes a ZIP file with every commit made so far. The service goes on meanwhile. */
    synchronized void backUp(Path target) {
        jdbc.execute((ConnectionCallback<Boolean>) connection -> {
            if (storeOf(connection).isEmpty()) {
                throw Problem.conflict(
                        "the database is not the embedded one; back it up with its own tools, such as pg_dump");
            }
            try (PreparedStatement backup = connection.prepareStatement("BACKUP TO ?")) {
                backup.setString(1, target.toString());
                return backup.execute();
            }
        });
    }

    private static Optional<MVStore> storeOf(Connection connection) throws SQLException {
        return connection.isWrapperFor(JdbcConnection.class)
                        && connection.unwrap(JdbcConnection.class).getSession() instanceof SessionLocal session
                ? Optional.of(session.getDatabase().getStore().getMvStore())
                : Optional.empty();
    }
}
