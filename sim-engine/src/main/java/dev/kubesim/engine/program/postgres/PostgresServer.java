package dev.kubesim.engine.program.postgres;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.sql.Complaint;
import dev.kubesim.engine.program.sql.Dialect;
import dev.kubesim.engine.program.sql.Execution;
import dev.kubesim.engine.program.sql.SqlError;
import dev.kubesim.engine.program.sqlnet.LocalInstance;
import dev.kubesim.engine.program.sqlnet.Message;
import dev.kubesim.engine.program.sqlnet.Setup;
import dev.kubesim.engine.program.sqlnet.SqlServer;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.IpAddress;
import dev.kubesim.engine.text.IpBlock;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** postgres. Who must give a password is up to pg_hba.conf. */
public final class PostgresServer extends SqlServer {
    @Override
    public Dialect dialect() {
        return Dialect.POSTGRES;
    }

    @Override
    protected Needs needs() {
        return new Needs(3000, 500, 2, 36 << 20);
    }

    @Override
    protected Optional<Setup> configure(ProgramContext context) {
        Context process = context.process();
        if (Libpq.showsVersion(context)) {
            return Optional.empty();
        } else if (process.user().isRoot()) {
            throw new Failure("""
                    "root" execution of the PostgreSQL server is not permitted.
                    The server must be started under an unprivileged user ID to prevent
                    possible system security compromise.  See the documentation for
                    more information on how to properly start the server.""");
        }
        return Optional.of(new PostgresSetup(context).read());
    }

    @Override
    protected Setup adopt(ProgramContext context, int port) {
        String folder = PostgresEntrypoint.catchUp(context);
        List<List<String>> rules = List.of(
                List.of("local", "all", "all", "", "trust"),
                List.of("host", "all", "all", "127.0.0.1/32", "trust"),
                List.of(
                        "host",
                        "all",
                        "all",
                        "all",
                        context.process().environment().getOrDefault("POSTGRES_HOST_AUTH_METHOD", "md5")));
        return new Setup(
                folder,
                port,
                Setup.Reach.NETWORK,
                PostgresSetup.socketOf(PostgresSetup.SOCKET_FOLDER, port),
                new TreeMap<>(ImmutableMap.of("hba_file", folder + "/pg_hba.conf")),
                rules);
    }

    @Override
    protected Setup reload(ProgramContext context, Setup setup) {
        Context process = context.process();
        PostgresLog.print(process, "LOG:  received SIGHUP, reloading configuration files");
        SortedMap<String, String> settings = setup.settings();
        List<List<String>> rules = setup.accessRules();
        try {
            settings = new PostgresSetup(context).reread(setup);
        } catch (Failure failure) {
            process.notice("postgres: reloading a configuration file that cannot be read is not simulated");
        }
        try {
            rules = PostgresSetup.accessRules(process, setup.settings().getOrDefault("hba_file", ""));
        } catch (Failure failure) {
            PostgresLog.print(process, "LOG:  pg_hba.conf was not reloaded");
        }
        return new Setup(setup.folder(), setup.port(), setup.reach(), setup.socket(), settings, rules);
    }

    /** The real lock is a process's number, which means nothing in another container. */
    @Override
    protected boolean meetLock(ProgramContext context, Setup setup, long waitedMillis) {
        if (context.isTaken(setup.port())) {
            throw PostgresLog.fatal(
                    context.process(),
                    "FATAL:  lock file \"postmaster.pid\" already exists",
                    "HINT:  Is another postmaster running in data directory \"" + setup.folder() + "\"?");
        }
        context.notice(
                "postgres: another server uses the same data folder. That damages a real database, which is not simulated");
        return true;
    }

    @Override
    protected Failure cannotListen(ProgramContext context, Setup setup, String reason, boolean onSocket) {
        return onSocket
                ? PostgresLog.fatal(
                        context.process(),
                        "FATAL:  could not create lock file \"" + setup.socket() + ".lock\": " + reason,
                        "LOG:  database system is shut down")
                : PostgresLog.fatal(
                        context.process(),
                        "LOG:  could not bind IPv4 address \"0.0.0.0\": " + reason,
                        "WARNING:  could not create listen socket for \"*\"",
                        "FATAL:  could not create any TCP/IP sockets",
                        "LOG:  database system is shut down");
    }

    @Override
    protected boolean logIn(Execution execution, Setup setup, Message.Login login, String ip) {
        execution.charge(3000L * setup.accessRules().size());
        String method = setup.accessRules().stream()
                .filter(rule -> applies(rule, login, ip))
                .map(rule -> rule.get(4))
                .findFirst()
                .orElse("");
        if (method.isEmpty() || method.equals("reject")) {
            throw SqlError.fatal((method.isEmpty() ? "no pg_hba.conf entry" : "pg_hba.conf rejects connection")
                    + " for host \"" + (ip.isEmpty() ? "[local]" : ip) + "\", user \"" + login.user()
                    + "\", database \"" + login.database() + "\", no encryption");
        } else if (!method.equals("trust") && login.password().isEmpty()) {
            return false;
        }
        execution
                .logins()
                .toPostgres(
                        login.user(),
                        Optional.of(login.password()).filter(password -> !method.equals("trust")),
                        login.database());
        return true;
    }

    @Override
    protected void log(ProgramContext context, Setup setup, Moment moment) {
        List<String> lines = switch (moment) {
            case STARTING ->
                List.of("starting PostgreSQL " + LocalInstance.versionOf(context, dialect())
                        + " on x86_64-pc-linux-gnu, 64-bit");
            case READY ->
                List.of(
                                "listening on IPv4 address \""
                                        + (setup.reach() == Setup.Reach.NETWORK ? "0.0.0.0" : "127.0.0.1") + "\", port "
                                        + setup.port(),
                                "listening on Unix socket \"" + setup.socket() + "\"",
                                "database system is ready to accept connections")
                        .subList(setup.reach() == Setup.Reach.SOCKET ? 1 : 0, 3);
            case STOPPING ->
                List.of("received fast shutdown request", "aborting any active transactions", "shutting down");
            case STOPPED -> List.of("database system is shut down");
        };
        PostgresLog.print(
                context.process(), lines.stream().map(line -> "LOG:  " + line).toArray(String[]::new));
    }

    @Override
    protected void logError(ProgramContext context, Complaint complaint, String statement) {
        Context process = context.process();
        PostgresLog.print(
                process,
                complaint.code() + ":  " + complaint.message()
                        + (complaint.position() < 0 ? "" : " at character " + (complaint.position() + 1)));
        complaint.more().forEach(line -> PostgresLog.print(process, line));
        if (!statement.isEmpty()) {
            PostgresLog.print(
                    process,
                    "STATEMENT:  " + Texts.truncate(statement, 2000, "...").replace("\n", "\n\t"));
        }
    }

    @Override
    protected String meetStranger(ProgramContext context) {
        PostgresLog.print(context.process(), "LOG:  invalid length of startup packet");
        return "";
    }

    private static boolean applies(List<String> rule, Message.Login login, String ip) {
        String address = rule.get(3);
        boolean reaches = ip.isEmpty()
                ? rule.get(0).equals("local")
                : rule.get(0).matches("host(no.*)?")
                        && (address.matches("all|samenet")
                                || (address.matches("localhost|samehost") && Ports.isLoopback(ip))
                                || IpBlock.parse(address)
                                        .flatMap(block -> IpAddress.parse(ip).map(block::contains))
                                        .orElse(false));
        return reaches
                && (names(rule.get(1), login.database())
                        || (rule.get(1).equals("sameuser") && login.user().equals(login.database())))
                && names(rule.get(2), login.user());
    }

    private static boolean names(String list, String name) {
        return Splitter.on(',')
                .splitToStream(list.replace("\"", ""))
                .anyMatch(item -> item.equals("all") || item.equals(name));
    }
}
