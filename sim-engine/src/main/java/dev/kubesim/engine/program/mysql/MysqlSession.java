package dev.kubesim.engine.program.mysql;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.program.sql.Complaint;
import dev.kubesim.engine.program.sql.Dialect;
import dev.kubesim.engine.program.sql.Outcome;
import dev.kubesim.engine.program.sqlnet.Address;
import dev.kubesim.engine.program.sqlnet.Answer;
import dev.kubesim.engine.program.sqlnet.Message;
import dev.kubesim.engine.program.sqlnet.Piece;
import dev.kubesim.engine.program.sqlnet.Script;
import dev.kubesim.engine.program.sqlnet.SqlClient;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Texts;
import java.util.List;

/** A mysql at work. It prints for a person if both its input and its output are one's, and otherwise only results. */
@Stored("mysql")
final class MysqlSession extends SqlClient {
    private static final String RULE = "--------------\n";

    private Dialect dialect = Dialect.MYSQL;
    private Address address = new Address("", 0, "", 0);
    private Message.Login login = new Message.Login(false, "", "", "", false);
    private final MysqlFormat format = new MysqlFormat();
    private boolean isForced;
    private int verbosity;
    private boolean hasFailed;

    static MysqlSession begin(ProgramContext context) {
        Context process = context.process();
        MysqlSession session = new MysqlSession();
        session.dialect = ClientOptions.dialectOf(context);
        ClientOptions options = new ClientOptions(process, session.dialect);
        if (options.operands.size() > 1) {
            throw new Failure("Usage: " + process.name() + " [OPTIONS] [database]");
        }
        if (options.warnsOfCertificate(Release.of(context))) {
            process.stderr()
                    .println(
                            "WARNING: option --ssl-verify-server-cert is disabled, because of an insecure passwordless login.");
        }
        boolean isAtTerminal =
                process.descriptors().isKeyboard(0) && process.stdout().isTty() && !options.has("batch");
        session.address = options.address();
        session.login = options.login(options.operands.stream()
                .findFirst()
                .or(() -> options.value("database"))
                .orElse(""));
        session.isInteractive = isAtTerminal && !options.has("execute");
        session.isForced = options.has("force");
        session.verbosity = options.count("verbose");
        session.format.read(options, isAtTerminal);
        session.script.push(
                options.has("execute") ? Script.Kind.TEXT : Script.Kind.INPUT,
                "",
                String.join(" ", options.all("execute")));
        if (options.asksPassword()) {
            session.askPassword(process, "Enter password: ");
        } else {
            session.connect(context, session.address, session.login);
        }
        return session;
    }

    @Override
    protected Dialect dialect() {
        return dialect;
    }

    @Override
    protected void takePassword(ProgramContext context, String password) {
        login = new Message.Login(false, login.user(), password, login.database(), login.isLocal());
        connect(context, address, login);
    }

    @Override
    protected void takeLogin(ProgramContext context, Answer answer, String ip) {
        if (!answer.isSuccess()) {
            Complaint complaint = ClientOptions.explain(dialect, address, answer);
            throw new Failure("ERROR " + complaint.code() + ": " + complaint.message());
        } else if (isInteractive) {
            String product = dialect.product();
            context.process()
                    .stdout()
                    .println("Welcome to the " + product + " monitor.  Commands end with ; or \\g.\nYour " + product
                            + " connection id is " + standing.connection()
                            + "\nServer version: " + standing.version() + " " + ClientOptions.commentOf(dialect)
                            + "\n\nType 'help;' or '\\h' for help. Type '\\c' to clear the current input statement.\n");
        }
    }

    @Override
    protected void runCommand(ProgramContext context, Piece command) {
        Context process = context.process();
        List<String> words = Splitter.on(CharMatcher.whitespace())
                .omitEmptyStrings()
                .limit(2)
                .splitToList(command.text());
        String name = Ascii.toLowerCase(words.get(0));
        String argument = words.size() > 1 ? words.get(1) : "";
        switch (name) {
            case "exit", "quit", "\\q" -> exit(finish(process));
            case "use", "\\u" ->
                send(
                        command,
                        Message.query(
                                "USE `"
                                        + CharMatcher.anyOf("`'\"")
                                                .trimFrom(argument)
                                                .replace("`", "``") + "`",
                                stopsOnError(command)));
            case "\\c" -> script.discardStatement();
            case "source", "\\." -> source(process, command, argument);
            default -> {
                if (name.equals("delimiter") && !argument.isEmpty()) {
                    script.skipUntil("delimiter ;");
                }
                if (name.matches("\\w+|\\\\[!#?dehnprstw]")) {
                    skip(
                            process,
                            process.name() + ": " + name + " is not simulated"
                                    + (name.equals("delimiter")
                                            ? ", and all up to \"delimiter ;\" is passed over"
                                            : ""));
                } else {
                    refuse(process, command, "Unknown command '" + Texts.slice(command.text(), 0, 2) + "'.");
                }
            }
        }
    }

    @Override
    protected void show(Context process, Piece statement, Outcome outcome) {
        String echo = RULE + statement.text() + "\n" + RULE + "\n";
        boolean isCommand = statement.kind() == Piece.Kind.COMMAND;
        Complaint complaint = outcome.complaint();
        process.stdout().print(verbosity > 0 && !isCommand ? echo : "");
        if (complaint != null) {
            // An error that comes among a query's rows, as that of a subquery does, is printed without the statement.
            boolean isAmongRows =
                    complaint.code().startsWith("1242") && statement.text().matches("(?is)select\\b.*");
            process.stderr()
                    .print(
                            dialect == Dialect.MARIADB && !isInteractive && verbosity == 0 && !isCommand && !isAmongRows
                                    ? echo
                                    : "");
            process.stderr().println("ERROR " + complaint.code() + placeOf(statement) + ": " + complaint.message());
            return;
        } else if (outcome.grid() != null) {
            process.stdout().print(format.table(outcome.grid(), statement.isVertical(), process));
        }
        if (isInteractive || verbosity > 1) {
            String time =
                    !isInteractive && verbosity < 3 ? "" : dialect == Dialect.MYSQL ? " (0.00 sec)" : " (0.000 sec)";
            process.stdout().println(isCommand ? "Database changed" : MysqlFormat.summary(outcome, time));
        }
    }

    /** A script that is read with "source" ends at its first error in MySQL, and goes on in MariaDB. */
    @Override
    protected void conclude(ProgramContext context, Piece statement, Answer answer) {
        if (answer.trouble() != Answer.Trouble.NONE) {
            throw new Failure("ERROR 2013 (HY000)" + placeOf(statement) + ": Lost connection to "
                    + (dialect == Dialect.MYSQL ? "MySQL " : "") + "server during query");
        } else if (!answer.isSuccess() && stopsOnError(statement)) {
            exit(1);
        }
    }

    @Override
    protected boolean stopsOnError(Piece statement) {
        return !isInteractive
                && !isForced
                && (dialect == Dialect.MYSQL || statement.source().isEmpty());
    }

    @Override
    protected String prompt() {
        if (script.isWithinStatement()) {
            return "    -> ";
        }
        return dialect == Dialect.MYSQL
                ? "mysql> "
                : "MariaDB [" + (standing.database().isEmpty() ? "(none)" : standing.database()) + "]> ";
    }

    @Override
    protected int finish(Context process) {
        process.stdout().print(isInteractive || verbosity > 1 ? "Bye\n" : "");
        return hasSkipped || hasFailed ? 1 : 0;
    }

    private void source(Context process, Piece command, String file) {
        try {
            script.push(Script.Kind.TEXT, file, process.files().read(file).text());
        } catch (FileException e) {
            refuse(
                    process,
                    command,
                    "Failed to open file '" + file + "', error: "
                            + (e.reason() == FileException.Reason.NOT_FOUND ? 2 : 13));
        }
    }

    private void refuse(Context process, Piece command, String message) {
        process.stderr().println("ERROR" + placeOf(command) + ": " + message);
        hasFailed = !isInteractive;
        if (stopsOnError(command)) {
            exit(1);
        }
    }

    private String placeOf(Piece piece) {
        return isInteractive && piece.source().isEmpty()
                ? ""
                : " at line " + piece.line() + (piece.source().isEmpty() ? "" : " in file: '" + piece.source() + "'");
    }
}
