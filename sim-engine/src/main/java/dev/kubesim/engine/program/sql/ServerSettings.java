package dev.kubesim.engine.program.sql;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.program.database.Vocabulary;
import java.util.Optional;
import java.util.function.Supplier;

/** The names of the real servers' settings, and the defaults of those that can be shown. */
public final class ServerSettings {
    /**
     * One of PostgreSQL's.
     *
     * @param context who may change it, as in pg_settings
     */
    public record Postgres(String context, String type, String usual) {}

    static final ImmutableSortedMap<String, String> MYSQL_DEFAULTS = ImmutableSortedMap.copyOf(Splitter.on(' ')
            .withKeyValueSeparator('=')
            .split(
                    "autocommit=ON bind_address=* character_set_server=utf8mb4 innodb_buffer_pool_size=134217728 max_connections=151 read_only=OFF server_id=1 skip_networking=OFF"
                            + " slow_query_log=OFF general_log=OFF time_zone=SYSTEM wait_timeout=28800"));

    private static final Supplier<ImmutableSortedMap<String, String>> POSTGRES =
            Suppliers.memoize(() -> Vocabulary.table(ServerSettings.class, "postgres-settings.txt"));
    private static final Supplier<ImmutableSet<String>> MYSQL =
            Suppliers.memoize(() -> Vocabulary.words(ServerSettings.class, "mysql-options.txt"));
    private static final Supplier<ImmutableSet<String>> MARIADB =
            Suppliers.memoize(() -> Vocabulary.words(ServerSettings.class, "mariadb-options.txt"));

    private ServerSettings() {}

    public static Optional<Postgres> postgres(String name) {
        return Optional.ofNullable(POSTGRES.get().get(name))
                .map(line -> Splitter.on(' ').limit(3).splitToList(line + " "))
                .map(parts ->
                        new Postgres(parts.get(0), parts.get(1), parts.get(2).strip()));
    }

    /** Those of MySQL or MariaDB, with underscores. */
    public static ImmutableSet<String> namesOf(Dialect dialect) {
        return (dialect == Dialect.MYSQL ? MYSQL : MARIADB).get();
    }
}
