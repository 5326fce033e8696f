package dev.kubesim.engine.program.mysql;

import dev.kubesim.engine.program.database.Entrypoints;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The variables of the mysql and mariadb images. MariaDB's have two names each, of which its own counts. */
final class MysqlVariables {
    private static final List<String> FROM_FILES =
            List.of("ROOT_HOST", "DATABASE", "USER", "PASSWORD", "ROOT_PASSWORD");

    final Map<String, String> all;

    private final MysqlLog log;

    MysqlVariables(MysqlLog log) {
        this.log = log;
        all = new TreeMap<>(log.process().environment());
        for (String name : FROM_FILES) {
            String value = resolve("MYSQL_" + name, name.equals("ROOT_HOST") ? "%" : "");
            all.put("MYSQL_" + name, isMariadb() ? resolve("MARIADB_" + name, value) : value);
        }
    }

    /** By what follows MYSQL_. */
    String get(String name) {
        String own = isMariadb() ? all.getOrDefault("MARIADB_" + name.replace("EMPTY_", "EMPTY_ROOT_"), "") : "";
        return own.isEmpty() ? all.getOrDefault("MYSQL_" + name, "") : own;
    }

    void setRootPassword(String password) {
        all.put("MYSQL_ROOT_PASSWORD", password);
        all.computeIfPresent("MARIADB_ROOT_PASSWORD", (name, old) -> password);
    }

    void requireEnough() {
        if (Stream.of("ROOT_PASSWORD", "ALLOW_EMPTY_PASSWORD", "RANDOM_ROOT_PASSWORD")
                        .allMatch(name -> get(name).isEmpty())
                && !(isMariadb() && !get("ROOT_PASSWORD_HASH").isEmpty())) {
            throw error("Database is uninitialized and password option is not specified\n"
                    + (isMariadb()
                            ? "\tYou need to specify one of MARIADB_ROOT_PASSWORD, MARIADB_ROOT_PASSWORD_HASH, MARIADB_ALLOW_EMPTY_ROOT_PASSWORD and MARIADB_RANDOM_ROOT_PASSWORD"
                            : "    You need to specify one of the following as an environment variable:" + choices()));
        } else if (!isMariadb() && get("USER").equals("root")) {
            throw error(
                    "MYSQL_USER=\"root\", MYSQL_USER and MYSQL_PASSWORD are for configuring a regular user and cannot be used for the root user\n"
                            + "    Remove MYSQL_USER=\"root\" and use one of the following to control the root user password:"
                            + choices());
        } else if (!isMariadb() && get("USER").isEmpty() != get("PASSWORD").isEmpty()) {
            log.process()
                    .stderr()
                    .println(
                            log.ofEntrypoint(
                                    "Warn",
                                    get("USER").isEmpty()
                                            ? "MYSQL_PASSWORD specified, but missing MYSQL_USER; MYSQL_PASSWORD will be ignored"
                                            : "MYSQL_USER specified, but missing MYSQL_PASSWORD; MYSQL_USER will not be created"));
        }
        all.keySet().stream()
                .filter(name -> name.matches(
                        isMariadb()
                                ? "MARIADB_(REPLICATION_USER|MASTER_HOST|MYSQL_LOCALHOST_USER)"
                                : "MYSQL_ONETIME_PASSWORD"))
                .forEach(name -> log.process()
                        .notice(log.program() + ": the variable " + name + " is not simulated, and is ignored"));
    }

    /** MySQL's entrypoint puts passwords into its statements as they are, so a quote in one is a syntax error. */
    List<String> statements(Consumer<String> note) {
        List<String> statements = new ArrayList<>();
        String rootHost = get("ROOT_HOST");
        statements.add("ALTER USER 'root'@'localhost'" + identified("ROOT_PASSWORD") + " ");
        if (!rootHost.equals("localhost")) {
            statements.add("CREATE USER 'root'@'" + rootHost + "'" + identified("ROOT_PASSWORD"));
            statements.add("GRANT ALL ON *.* TO 'root'@'" + rootHost + "' WITH GRANT OPTION");
        }
        if (isMariadb()) {
            Stream.of("127.0.0.1", "::1", "localhost")
                    .forEach(host -> statements.add(
                            "CREATE USER healthcheck@'" + host + "' IDENTIFIED BY '" + randomPassword() + "'"));
        }
        if (!get("DATABASE").isEmpty()) {
            note.accept("Creating database " + get("DATABASE"));
            statements.add("CREATE DATABASE IF NOT EXISTS `" + get("DATABASE") + "`");
        }
        if (!get("USER").isEmpty() && !(get("PASSWORD") + (isMariadb() ? get("PASSWORD_HASH") : "")).isEmpty()) {
            String account = "'" + get("USER") + "'@'"
                    + (isMariadb() && !get("USER_HOST").isEmpty() ? get("USER_HOST") : "%") + "'";
            note.accept("Creating user " + get("USER"));
            statements.add("CREATE USER " + account + identified("PASSWORD"));
            if (!get("DATABASE").isEmpty()) {
                note.accept("Giving user " + get("USER") + " access to schema " + get("DATABASE"));
                statements.add("GRANT ALL ON `" + get("DATABASE") + "`.* TO " + account);
            }
        }
        return statements;
    }

    String randomPassword() {
        return log.process().random().nextString("ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789", 32);
    }

    Failure error(String message) {
        return new Failure(log.ofEntrypoint("ERROR", message));
    }

    private String identified(String name) {
        if (isMariadb() && !get(name + "_HASH").isEmpty()) {
            return " IDENTIFIED BY PASSWORD '" + get(name + "_HASH") + "'";
        }
        return " IDENTIFIED BY '"
                + (isMariadb() ? get(name).replace("\\", "\\\\").replace("'", "\\'") : get(name)) + "'";
    }

    private String resolve(String name, String fallback) {
        return Entrypoints.resolve(
                log.process(),
                all,
                name,
                fallback,
                () -> error("Both " + name + " and " + name + "_FILE are set (but are exclusive)"));
    }

    private boolean isMariadb() {
        return log.dialect() == Dialect.MARIADB;
    }

    private static String choices() {
        return "\n    - MYSQL_ROOT_PASSWORD\n    - MYSQL_ALLOW_EMPTY_PASSWORD\n    - MYSQL_RANDOM_ROOT_PASSWORD";
    }
}
