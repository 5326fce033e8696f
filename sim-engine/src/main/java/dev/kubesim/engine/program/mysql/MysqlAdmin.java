package dev.kubesim.engine.program.mysql;

import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Stations;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.database.Vocabulary;
import dev.kubesim.engine.program.sql.Dialect;
import dev.kubesim.engine.program.sqlnet.Address;
import dev.kubesim.engine.program.sqlnet.Answer;
import dev.kubesim.engine.program.sqlnet.Conversation;
import dev.kubesim.engine.program.sqlnet.Message;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** mysqladmin and mariadb-admin, with ping, status, create and shutdown. A ping that is refused a login still exits with 0. */
public record MysqlAdmin(Stations stations) implements ContainerProgram {
    private static final ImmutableSet<String> NOT_SIMULATED = Vocabulary.of(
            "debug drop extended-status kill password processlist refresh variables version start-replica stop-replica start-slave stop-slave");
    private static final long RETRY_MILLIS = 5000;
    private static final String BELL = "\007";

    /** Its commands are those that it has not yet taken. */
    @Stored("mysqladmin")
    private static final class Asking {
        Address address = new Address("", 0, "", 0);
        Message.Login login = new Message.Login(false, "", "", "", false);
        List<String> commands = List.of();
        boolean isSilent;
        int retries;
        long retryAtMillis;

        @Nullable
        Conversation conversation;

        boolean isLoggedIn;
        String doing = "";
    }

    @Override
    public Step run(ProgramContext context) {
        return Failure.reporting(context.process(), () -> {
            Dialect dialect = ClientOptions.dialectOf(context);
            return ClientOptions.showsVersion(context, dialect, "-V|--version")
                    ? Step.exit(0)
                    : carryOn(
                            context,
                            dialect,
                            context.state(Asking.class).orElseGet(() -> begin(context.process(), dialect)));
        });
    }

    private static Asking begin(Context process, Dialect dialect) {
        ClientOptions options = new ClientOptions(process, dialect);
        if (options.operands.isEmpty()) {
            throw new Failure("Usage: " + process.name() + " [OPTIONS] command command....");
        }
        Asking asking = new Asking();
        asking.address = options.address();
        asking.login = options.login("");
        if (options.asksPassword()) {
            String typed =
                    process.stdin().isComplete() ? process.stdin().readLine().orElse("") : null;
            if (typed == null) {
                throw new NotSimulatedException("its prompt for a password is not simulated; give it right after -p");
            }
            process.stderr().print("Enter password: ");
            asking.login = new Message.Login(false, asking.login.user(), typed.strip(), "", asking.login.isLocal());
        }
        asking.commands = options.operands;
        asking.isSilent = options.has("silent");
        asking.retries =
                options.has("wait") ? options.value("wait").map(Ints::tryParse).orElse(Integer.MAX_VALUE) : 0;
        return asking;
    }

    private Step carryOn(ProgramContext context, Dialect dialect, Asking asking) {
        Context process = context.process();
        Station station = stations.of(context);
        if (process.now() < asking.retryAtMillis) {
            return Step.await(Wait.until(asking.retryAtMillis), asking);
        }
        Conversation conversation = asking.conversation != null
                ? asking.conversation
                : Conversation.open(context, asking.address, asking.login);
        asking.conversation = conversation;
        Answer answer = conversation.poll(station).orElse(null);
        if (answer == null) {
            return Step.await(conversation.next(station), asking);
        } else if (!asking.isLoggedIn && !answer.isFromServer() && asking.retries-- > 0) {
            asking.conversation = null;
            asking.retryAtMillis = process.now() + RETRY_MILLIS;
            return Step.await(Wait.until(asking.retryAtMillis), asking);
        } else if (!answer.isSuccess()) {
            throw failure(process, dialect, asking, answer);
        }
        asking.isLoggedIn = true;
        while (!asking.commands.isEmpty()) {
            Optional<Message> message = next(process, asking, answer.standing());
            if (message.isPresent()) {
                conversation.send(message.get());
                return Step.proceed(asking);
            }
        }
        return Step.exit(0);
    }

    /** Takes one command. Gives what it must send, if anything. */
    private static Optional<Message> next(Context process, Asking asking, Answer.Standing standing) {
        String command = asking.commands.get(0);
        String database = command.equals("create") && asking.commands.size() > 1 ? asking.commands.get(1) : "";
        asking.commands =
                asking.commands.stream().skip(database.isEmpty() ? 1 : 2).toList();
        asking.doing = command.equals("create") ? "CREATE DATABASE" : command.replace("flush-privileges", "reload");
        switch (command) {
            case "ping" -> process.stdout().println("mysqld is alive");
            case "status" ->
                process.stdout()
                        .println("Uptime: " + standing.uptimeSeconds() + "  Threads: 1  Questions: "
                                + standing.connection() + "  Slow queries: 0");
            case "create", "reload", "flush-privileges" -> {
                return Optional.of(Message.query(
                        command.equals("create") ? "CREATE DATABASE `" + database + "`" : "FLUSH PRIVILEGES", false));
            }
            case "shutdown" -> {
                return Optional.of(new Message(Message.Kind.SHUTDOWN, "", "", false, null));
            }
            default ->
                throw NOT_SIMULATED.contains(command) || command.startsWith("flush-")
                        ? new NotSimulatedException("the command " + command + " is not simulated")
                        : new Failure(BELL + process.name() + ": Unknown command: '" + command + "'");
        }
        return Optional.empty();
    }

    private static Failure failure(Context process, Dialect dialect, Asking asking, Answer answer) {
        Address address = asking.address;
        String error =
                "error: '" + ClientOptions.explain(dialect, address, answer).message() + "'";
        if (asking.isLoggedIn) {
            return new Failure(BELL + process.name() + ": " + asking.doing + " failed; " + error);
        }
        String server = "\nCheck that " + new MysqlLog(process, dialect).program() + " is running";
        String advice = answer.isFromServer()
                ? ""
                : answer.trouble() == Answer.Trouble.UNKNOWN_HOST
                                || (dialect == Dialect.MYSQL && address.socket().isEmpty())
                        ? server + " on " + address.host() + " and that the port is " + address.port()
                                + ".\nYou can check this by doing 'telnet " + address.host() + " " + address.port()
                                + "'"
                        : server + " and that the socket: '"
                                + (address.socket().isEmpty() ? ServerOptions.usualSocket(dialect) : address.socket())
                                + "' exists!";
        boolean isAlive = answer.isFromServer() && asking.commands.stream().allMatch("ping"::equals);
        return new Failure(
                asking.isSilent
                        ? ""
                        : BELL + process.name() + ": connect to server at '" + address.host() + "' failed\n" + error
                                + advice,
                isAlive ? 0 : 1);
    }
}
