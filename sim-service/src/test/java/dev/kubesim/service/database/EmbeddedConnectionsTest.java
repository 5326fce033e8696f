package dev.kubesim.service.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A store that has failed stays open for a moment, in which the commits that were waiting go on. */
final class EmbeddedConnectionsTest {
    @TempDir
    Path data;

    @Test
    void aCommitBehindAFailedWriteFailsAndLeavesTheFileAsItWas() throws Exception {
        byte[] sound;
        try (JdbcConnection connection = connect()) {
            run(connection, "CREATE TABLE work (id INT)");
            run(connection, "INSERT INTO work VALUES (1)");
            connection.commit();
            run(connection, "INSERT INTO work VALUES (2)");
            sound = Files.readAllBytes(data.resolve("kubesim.mv.db"));
            fail(connection);

            assertThatThrownBy(connection::commit).isInstanceOf(SQLException.class);
            assertThat(data.resolve("kubesim.mv.db")).hasBinaryContent(sound);
            ((SessionLocal) connection.getSession()).getDatabase().shutdownImmediately();
        }

        try (Connection reopened = connect();
                Statement query = reopened.createStatement();
                ResultSet rows = query.executeQuery("SELECT SUM(id) FROM work")) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.getInt(1)).isEqualTo(1);
        }
    }

    private JdbcConnection connect() throws SQLException {
        JdbcConnection connection = new EmbeddedConnections.Guarded(
                "jdbc:h2:" + FlushedFiles.nameOf(data.resolve("kubesim")) + ";WRITE_DELAY=0", "sa", "");
        connection.setAutoCommit(false);
        return connection;
    }

    private static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** As H2 does when it cannot make a chunk. */
    private static void fail(JdbcConnection connection) {
        MVStore store = ((SessionLocal) connection.getSession())
                .getDatabase()
                .getStore()
                .getMvStore();
        MVStoreException failure = new MVStoreException(DataUtils.ERROR_INTERNAL, "out of memory");
        assertThatThrownBy(() -> store.panic(failure)).isSameAs(failure);
        // The next statement of any session takes this, and then no other hears of it.
        assertThat(((SessionLocal) connection.getSession()).getDatabase().getBackgroundException())
                .isNotNull();
    }
}
