package dev.kubesim.engine.program.mysql;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Stations;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.sql.Dialect;
import dev.kubesim.engine.program.sqlnet.Address;
import dev.kubesim.engine.program.sqlnet.Answer;
import dev.kubesim.engine.program.sqlnet.Conversation;
import dev.kubesim.engine.program.sqlnet.Message;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Optional;
import java.util.regex.Pattern;

/** The mariadb image's healthcheck.sh. It passes if the server answers on the network, if only to refuse the login. */
public record Healthcheck(Stations stations) implements ContainerProgram {
    private static final Pattern WITHOUT_EFFECT = Pattern.compile(
            "--(connect|innodb_initialized|innodb_buffer_pool_loaded|mariadbupgrade|su-mysql|su=.*|no-defaults|datadir=.*|defaults-.*)");

    @Stored("healthcheck")
    private record Asking(Conversation conversation) {}

    @Override
    public Step run(ProgramContext context) {
        return Failure.reporting(context.process(), () -> {
            Asking asking = context.state(Asking.class).orElseGet(() -> begin(context));
            Station station = stations.of(context);
            Optional<Answer> answer = asking.conversation().poll(station);
            if (answer.isPresent() && !answer.get().isFromServer()) {
                throw new Failure("healthcheck connect failed");
            }
            return answer.isPresent()
                    ? Step.exit(0)
                    : Step.await(asking.conversation().next(station), asking);
        });
    }

    private static Asking begin(ProgramContext context) {
        Context process = context.process();
        if (process.arguments().isEmpty()) {
            throw new Failure("At least one argument required");
        }
        process.arguments().stream()
                .filter(word -> !WITHOUT_EFFECT.matcher(word).matches())
                .findFirst()
                .ifPresent(word -> {
                    throw word.matches("--(replication|galera|no-connect).*")
                            ? new NotSimulatedException(word + " is not simulated")
                            : new Failure(
                                    word.startsWith("--")
                                            ? "healthcheck unknown option or test '" + word.substring(2) + "'"
                                            : "Unknown healthcheck option " + word);
                });
        int port = process.files().linesOf(ServerOptions.usualSocket(Dialect.MARIADB)).stream()
                .findFirst()
                .map(Ints::tryParse)
                .orElse(3306);
        return new Asking(Conversation.open(
                context,
                new Address("127.0.0.1", port, "", Station.FOR_EVER),
                new Message.Login(false, Message.Login.ONLY_ASKING, "", "", false)));
    }
}
