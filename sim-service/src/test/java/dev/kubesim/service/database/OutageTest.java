package dev.kubesim.service.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Replica;
import dev.kubesim.service.testing.TestLab;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A disk that really refuses writes, and a PostgreSQL that really stops, are in {@code tools/resilience}. */
final class OutageTest {
    private static final String[] KEY = {"Idempotency-Key", "first"};

    @Test
    void afterAFailedWriteNothingIsAnsweredUntilTheFileIsOpenAgain(@TempDir Path data) throws SQLException {
        try (Replica service = new Replica(data)) {
            TestLab lab = TestLab.create(service.admin(), TestLab.request("lab"));
            JsonObject before = JsonObject.of("command", "echo before >> log");
            lab.client().post(lab.path("/exec"), before, KEY).expect(200);
            DatabaseFile reopening = service.bean(DatabaseFile.class);

            // Holding its lock keeps the outage from ending early.
            synchronized (reopening) {
                failAWrite(service.bean(DataSource.class));
                assertThat(lab.post("/exec", "command", "echo refused >> log").refusal(503))
                        .contains("the database is not available");
                reopening.reopenIfClosed();
            }

            lab.client().post(lab.path("/exec"), before, KEY).expect(200);
            assertThat(lab.run("echo after >> log; cat log")).isEqualTo("before\nafter\n");
        }
    }

    /** What H2 does when the operating system refuses a write. */
    private static void failAWrite(DataSource database) throws SQLException {
        try (Connection connection = database.getConnection()) {
            SessionLocal session =
                    (SessionLocal) connection.unwrap(JdbcConnection.class).getSession();
            MVStore store = session.getDatabase().getStore().getMvStore();
            assertThatThrownBy(() -> store.panic(
                            DataUtils.newMVStoreException(DataUtils.ERROR_WRITING_FAILED, "No space left on device")))
                    .isInstanceOf(MVStoreException.class);
            store.closeImmediately();
        }
    }
}
