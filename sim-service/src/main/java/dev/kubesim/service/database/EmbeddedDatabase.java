package dev.kubesim.service.database;

import java.io.IOException;
import java.nio.file.Path;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.jdbc.autoconfigure.JdbcConnectionDetails;
import org.springframework.stereotype.Component;

/** H2 in the data directory, unless {@code spring.datasource.url} names another database. */
@Component
@ConditionalOnProperty(name = "spring.datasource.url", havingValue = "embedded", matchIfMissing = true)
class EmbeddedDatabase implements JdbcConnectionDetails {
    private final Path location;

    EmbeddedDatabase(DataDirectory directory) throws IOException {
        // The database holds the Kubernetes port's keys.
        directory.privateFile("kubesim.mv.db");
        location = directory.resolve("kubesim");
    }

    /**
     * WRITE_DELAY=0 writes each commit before it returns; by default H2 would lose the last half second to a kill.
     * H2's own shutdown hook is off, since it would close the database before the last checkpoints are written.
     * MAX_COMPACT_TIME=0 skips the compaction at a clean close, in which this version of H2 can lose rows.
     * With OPTIMIZE_REUSE_RESULTS, one who has waited for a lock can be given a result from before its holder's commit.
     */
    @Override
    public String getJdbcUrl() {
        return "jdbc:h2:" + FlushedFiles.nameOf(location)
                + ";WRITE_DELAY=0;MAX_COMPACT_TIME=0;DB_CLOSE_ON_EXIT=FALSE;LOCK_TIMEOUT=10000;QUERY_CACHE_SIZE=64"
                + ";OPTIMIZE_REUSE_RESULTS=0";
    }

    @Override
    public String getUsername() {
        return "sa";
    }

    @Override
    public String getPassword() {
        return "";
    }
}
