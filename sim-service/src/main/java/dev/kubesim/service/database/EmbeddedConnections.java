package dev.kubesim.service.database;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Properties;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.message.DbException;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.jdbc.datasource.AbstractDataSource;
import org.springframework.stereotype.Component;

/** Connections to H2 whose writes stay short, and in which one that fails neither harms the file nor passes for a success. */
@Component
class EmbeddedConnections implements BeanPostProcessor {
    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof HikariDataSource pool && !PostgresConnections.isPostgres(pool.getJdbcUrl())) {
            pool.setDataSource(new AbstractDataSource() {
                @Override
                public Connection getConnection() throws SQLException {
                    return getConnection(pool.getUsername(), pool.getPassword());
                }

                @Override
                public Connection getConnection(String user, String password) throws SQLException {
                    return new Guarded(pool.getJdbcUrl(), user, password);
                }
            });
        }
        return bean;
    }

    static final class Guarded extends JdbcConnection {
        private static final int MAX_UNSAVED_BYTES = 2 << 20;

        private final MVStore store;

        Guarded(String url, String user, String password) throws SQLException {
            super(url, new Properties(), user, password, false);
            store = ((SessionLocal) getSession()).getDatabase().getStore().getMvStore();
            GuardedChannel.guard(store);
        }

        /** A commit writes what every transaction has left unsaved, so a large one saves its own as it goes. */
        @Override
        public PreparedStatement prepareStatement(String sql) throws SQLException {
            try {
                if (store.getUnsavedMemory() > MAX_UNSAVED_BYTES) {
                    store.commit();
                }
            } catch (MVStoreException failure) {
                throw DbException.toSQLException(failure);
            }
            return super.prepareStatement(sql);
        }

        /** Commits share a write. H2 tells only the one that made it that it failed. */
        @Override
        public void commit() throws SQLException {
            super.commit();
            if (store.getPanicException() != null) {
                throw new SQLException("the commit may not have been written", store.getPanicException());
            }
        }
    }
}
