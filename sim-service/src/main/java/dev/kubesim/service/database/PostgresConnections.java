package dev.kubesim.service.database;

import com.zaxxer.hikari.HikariDataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.stereotype.Component;

/** Keeps either end of a connection to PostgreSQL from waiting for ever for the other, and makes commits durable. */
@Component
public class PostgresConnections implements BeanPostProcessor {
    private static final String SOCKET_TIMEOUT_SECONDS = "120";

    /** A server, role or URL may turn it off, and a crash would then lose what was answered. Every other value flushes. */
    private static final String FLUSH_EACH_COMMIT = "SELECT set_config('synchronous_commit', 'on', false)"
            + " WHERE current_setting('synchronous_commit') = 'off'";

    public static boolean isPostgres(@Nullable String url) {
        return url != null && url.startsWith("jdbc:postgresql:");
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof HikariDataSource pool && isPostgres(pool.getJdbcUrl())) {
            // A replica that freezes within a commit holds row locks, which its labs' next owner needs.
            pool.setConnectionInitSql("SET idle_in_transaction_session_timeout = '15s'; " + FLUSH_EACH_COMMIT);
            pool.addDataSourceProperty("socketTimeout", SOCKET_TIMEOUT_SECONDS);
            // An error's detail quotes the row, and would put users' data in the log.
            pool.addDataSourceProperty("logServerErrorDetail", "false");
        }
        return bean;
    }
}
