package dev.kubesim.service.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import com.google.common.base.Suppliers;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** An empty schema on a real PostgreSQL server. Closing it drops the schema. */
public final class Postgres implements AutoCloseable {
    private static final String VARIABLE = "KUBESIM_TEST_POSTGRES_URL";
    private static final Supplier<Optional<String>> SERVER = Suppliers.memoize(Postgres::findServer);

    private final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
    private final String server = SERVER.get().orElseGet(Postgres::skip);

    /** Without a server, the test says that it is skipped. */
    public Postgres() {
        execute("CREATE SCHEMA " + schema);
    }

    /** Whether this is the build's second run of the storage tests. */
    public static boolean isWanted() {
        return Boolean.getBoolean("kubesim.test.postgres");
    }

    static boolean isThereIfWanted() {
        return !isWanted() || SERVER.get().isPresent();
    }

    public String url() {
        return withParameters(server, "currentSchema=" + schema);
    }

    @Override
    public void close() {
        execute("DROP SCHEMA " + schema + " CASCADE");
    }

    private void execute(String sql) {
        JdbcClient.create(new DriverManagerDataSource(server)).sql(sql).update();
    }

    /** Testcontainers removes its container when the tests end. */
    private static Optional<String> findServer() {
        String named = System.getenv(VARIABLE);
        if (named != null || !DockerClientFactory.instance().isDockerAvailable()) {
            return Optional.ofNullable(named);
        }
        PostgreSQLContainer container = new PostgreSQLContainer("postgres:17-alpine");
        container.start();
        return Optional.of(withParameters(
                container.getJdbcUrl(), "user=" + container.getUsername() + "&password=" + container.getPassword()));
    }

    private static String withParameters(String url, String parameters) {
        return url + (url.contains("?") ? "&" : "?") + parameters;
    }

    private static String skip() {
        String notice = "Skipped: Docker does not run, and " + VARIABLE + " names no PostgreSQL server";
        System.out.println(notice);
        return abort(notice);
    }
}
