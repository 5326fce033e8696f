package dev.kubesim.engine.program.mysql;

import dev.kubesim.engine.program.database.Clocks;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.sql.Dialect;
import dev.kubesim.engine.shell.process.Context;
import java.time.format.DateTimeFormatter;

/** The lines that the entrypoint and the server log. */
record MysqlLog(Context process, Dialect dialect) {
    private static final DateTimeFormatter OF_ENTRYPOINT = Clocks.pattern("yyyy-MM-dd HH:mm:ss'+00:00'");
    private static final DateTimeFormatter OF_MYSQL = Clocks.pattern("yyyy-MM-dd'T'HH:mm:ss.SSSSSS'Z'");
    private static final DateTimeFormatter OF_MARIADB = Clocks.pattern("yyyy-MM-dd ppH:mm:ss");

    String program() {
        return dialect == Dialect.MYSQL ? "mysqld" : "mariadbd";
    }

    String ofEntrypoint(String level, String message) {
        return Clocks.now(OF_ENTRYPOINT, process) + " [" + level + "] [Entrypoint]: " + message;
    }

    /** @param number MySQL's, which MariaDB does not have */
    String line(String level, String number, String message) {
        return dialect == Dialect.MYSQL
                ? Clocks.now(OF_MYSQL, process) + " 0 [" + level + "] [MY-" + number + "] ["
                        + (number.startsWith("012") ? "InnoDB" : "Server") + "] " + message
                : Clocks.now(OF_MARIADB, process) + " 0 [" + level.replace("System", "Note") + "] "
                        + (number.startsWith("012") ? "InnoDB: " : "") + message;
    }

    void print(String level, String number, String message) {
        process.stderr().println(line(level, number, message));
    }

    Failure abort(String number, String message) {
        return new Failure(line("ERROR", number, message) + "\n" + line("ERROR", "010119", "Aborting"));
    }
}
