package dev.kubesim.engine.program.mysql;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Entrypoints;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.sql.Complaint;
import dev.kubesim.engine.program.sql.Dialect;
import dev.kubesim.engine.program.sql.Execution;
import dev.kubesim.engine.program.sqlnet.LocalInstance;
import dev.kubesim.engine.program.sqlnet.Message;
import dev.kubesim.engine.program.sqlnet.Setup;
import dev.kubesim.engine.program.sqlnet.SqlServer;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** mysqld and mariadbd. */
public final class MysqlServer extends SqlServer {
    /** InnoDB tries for its lock once a second, this many times. */
    private static final long LOCK_PATIENCE_MILLIS = 100_000;

    private final Dialect dialect;

    public MysqlServer(Dialect dialect) {
        this.dialect = dialect;
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    protected Needs needs() {
        return dialect == Dialect.MYSQL ? new Needs(12_000, 2000, 8, 350 << 20) : new Needs(6000, 1000, 1, 110 << 20);
    }

    @Override
    protected Optional<Setup> configure(ProgramContext context) {
        Context process = context.process();
        MysqlLog log = new MysqlLog(process, dialect);
        if (ClientOptions.showsVersion(context, dialect, "-V|--version")) {
            return Optional.empty();
        }
        ServerOptions options = new ServerOptions(context, dialect, process.arguments());
        options.malformed.or(() -> options.unknown).ifPresent(problem -> {
            throw log.abort(
                    "000067",
                    dialect == Dialect.MYSQL
                            ? CharMatcher.is('.').trimTrailingFrom(problem) + "."
                            : "mariadbd: " + problem);
        });
        String user = options.settings.getOrDefault("user", "");
        if (process.user().isRoot() && user.isEmpty()) {
            throw log.abort(
                    "010123",
                    dialect == Dialect.MYSQL
                            ? "Fatal error: Please read \"Security\" section of the manual to find out how to run mysqld as root!"
                            : "mariadbd: Please consult the MariaDB Documentation to find out how to run mariadbd as root!");
        } else if (process.user().isRoot() && !user.equals("root")) {
            Entrypoints.become(process, user);
        }
        if (!process.files().isDirectory(options.folder() + "/mysql")) {
            throw dialect == Dialect.MYSQL
                    ? log.abort("011011", "Failed to find valid data directory.")
                    : log.abort(
                            "", "Fatal error: Can't open and lock privilege tables: Table 'mysql.db' doesn't exist");
        } else if (!process.files().permits(options.folder() + "/ibdata1", Inode.WRITE)) {
            throw log.abort("012271", "The innodb_system data file 'ibdata1' must be writable");
        }
        options.ignored.forEach(
                name -> process.notice(log.program() + ": the option " + name + " is not simulated, and is ignored"));
        if (!process.files()
                .linesOf(options.folder() + "/ibdata1")
                .equals(List.of(MysqlEntrypoint.seriesOf(context, dialect)))) {
            process.notice(
                    log.program()
                            + ": another version made this data folder. Whether it can be upgraded is not simulated; it is used as it is");
        }
        return Optional.of(setupOf(context, options, options.port()));
    }

    @Override
    protected Setup adopt(ProgramContext context, int port) {
        ServerOptions options = new ServerOptions(context, dialect, List.of("--no-defaults"));
        new MysqlEntrypoint(dialect).catchUp(context, options.folder());
        return setupOf(context, options, port);
    }

    @Override
    protected boolean meetLock(ProgramContext context, Setup setup, long waitedMillis) {
        MysqlLog log = new MysqlLog(context.process(), dialect);
        log.print("ERROR", "012574", "Unable to lock ./ibdata1 error: 11");
        if (waitedMillis >= (dialect == Dialect.MYSQL ? LOCK_PATIENCE_MILLIS : LOCK_PATIENCE_MILLIS * 3 / 10)) {
            throw log.abort(
                    "010334",
                    dialect == Dialect.MYSQL
                            ? "Failed to initialize DD Storage Engine"
                            : "Failed to initialize plugins.");
        }
        return false;
    }

    @Override
    protected Failure cannotListen(ProgramContext context, Setup setup, String reason, boolean onSocket) {
        MysqlLog log = new MysqlLog(context.process(), dialect);
        if (!onSocket) {
            return log.abort("010262", "Can't start server: Bind on TCP/IP port: " + reason);
        }
        return log.abort(
                "010268",
                dialect == Dialect.MYSQL
                        ? "Unable to setup unix socket lock file."
                        : "Can't start server : Bind on unix socket: " + reason);
    }

    /** The images resolve no names, so only the socket is "localhost". */
    @Override
    protected boolean logIn(Execution execution, Setup setup, Message.Login login, String ip) {
        execution.logins().toMysql(login.user(), ip.isEmpty() ? "localhost" : ip, login.password(), login.database());
        return true;
    }

    @Override
    protected void log(ProgramContext context, Setup setup, Moment moment) {
        MysqlLog log = new MysqlLog(context.process(), dialect);
        boolean isMysql = dialect == Dialect.MYSQL;
        String name = isMysql ? "/usr/sbin/mysqld" : "mariadbd";
        String version = LocalInstance.versionOf(context, dialect);
        String asProcess = " as process " + context.process().id().pid();
        switch (moment) {
            case STARTING ->
                log.print(
                        "System",
                        "010116",
                        isMysql
                                ? name + " (mysqld " + version + ") starting" + asProcess
                                : "Starting MariaDB " + version + asProcess);
            case READY ->
                log.print(
                        "System",
                        "010931",
                        name + ": ready for connections." + (isMysql ? " " : "\n") + "Version: '" + version
                                + "'  socket: '" + setup.socket() + "'  port: "
                                + (setup.reach() == Setup.Reach.SOCKET ? 0 : setup.port()) + "  "
                                + ClientOptions.commentOf(dialect) + (isMysql ? "." : ""));
            case STOPPING ->
                log.print(
                        "System",
                        "013172",
                        isMysql
                                ? "Received SHUTDOWN from user <via user signal>. Shutting down mysqld (Version: "
                                        + version + ")."
                                : name + " (initiated by: unknown): Normal shutdown");
            case STOPPED ->
                log.print(
                        "System",
                        "010910",
                        name + ": Shutdown complete"
                                + (isMysql
                                        ? " (mysqld " + version + ")  " + ClientOptions.commentOf(dialect) + "."
                                        : ""));
        }
    }

    @Override
    protected void logError(ProgramContext context, Complaint complaint, String statement) {
        if (dialect == Dialect.MARIADB && statement.isEmpty()) {
            new MysqlLog(context.process(), dialect).print("Warning", "", complaint.message());
        }
    }

    @Override
    protected String meetStranger(ProgramContext context) {
        return "J\n" + LocalInstance.versionOf(context, dialect) + " Got packets out of order";
    }

    private Setup setupOf(ProgramContext context, ServerOptions options, int port) {
        SortedMap<String, String> settings = options.settings;
        boolean isLoopback = Splitter.on(',')
                .splitToStream(settings.getOrDefault("bind_address", "*"))
                .allMatch(Ports::isLoopback);
        Setup.Reach reach = "ON".equals(settings.get("skip_networking"))
                ? Setup.Reach.SOCKET
                : isLoopback ? Setup.Reach.LOOPBACK : Setup.Reach.NETWORK;
        if (reach == Setup.Reach.SOCKET) {
            settings.keySet().removeIf(name -> name.endsWith("read_only"));
        }
        settings.putAll(ImmutableMap.of(
                "datadir",
                options.folder() + "/",
                "socket",
                options.socket(),
                "port",
                Integer.toString(port),
                "hostname",
                context.process().hostname(),
                "version",
                LocalInstance.versionOf(context, dialect),
                "version_comment",
                ClientOptions.commentOf(dialect)));
        return new Setup(options.folder(), port, reach, options.socket(), settings, List.of());
    }
}
