package dev.kubesim.engine.program.sqlnet;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.database.Link;
import dev.kubesim.engine.program.sql.Outcome;
import dev.kubesim.engine.program.sql.Row;
import dev.kubesim.engine.program.sql.Sealed;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A client's side of one connection. The first answer is that to its login. */
public final class Conversation {
    private Link link = new Link();
    private final List<Message> unsent = new ArrayList<>();

    private boolean isPostgres;

    /** Without a socket file it still tries the port, where a stand-in may be. */
    private boolean lacksSocket;

    /** A {@link Link#isFromStandIn stand-in} lets anyone in, and has no data. */
    private boolean isStandIn;

    /** A socket file holds its server's port. */
    public static Conversation open(ProgramContext context, Address address, Message.Login login) {
        Link.hangUp(context);
        Context process = context.process();
        Conversation conversation = new Conversation();
        boolean isLocal = !address.socket().isEmpty();
        Optional<Integer> port =
                process.files().linesOf(address.socket()).stream().findFirst().map(Ints::tryParse);
        conversation.isPostgres = login.isPostgres();
        conversation.lacksSocket = isLocal && port.isEmpty();
        conversation.link = Link.to(
                isLocal ? "127.0.0.1" : address.host(),
                port.orElse(address.port()),
                process.now(),
                address.patienceMillis());
        conversation.send(new Message(Message.Kind.LOGIN, "", "", false, login));
        return conversation;
    }

    public void send(Message message) {
        unsent.add(message);
    }

    /** Call it only while an answer is due. */
    public Optional<Answer> poll(Station station) {
        Link.Status status = link.advance(station);
        if (lacksSocket
                && status != Link.Status.CONNECTING
                && (status != Link.Status.OPEN || link.socket(station).reachesProgram())) {
            return Optional.of(Answer.of(Answer.Trouble.NO_SOCKET));
        }
        return switch (status) {
            case CONNECTING -> Optional.empty();
            case OPEN ->
                isStandIn ? Optional.of(pretend(unsent.remove(0))) : exchange(link.socket(station), station.context());
            case UNKNOWN_HOST -> Optional.of(Answer.of(Answer.Trouble.UNKNOWN_HOST));
            case REFUSED -> Optional.of(Answer.of(Answer.Trouble.REFUSED));
            case TIMED_OUT -> Optional.of(Answer.of(Answer.Trouble.TIMED_OUT));
        };
    }

    public Wait next(Station station) {
        return link.next(station);
    }

    /** "" until the host's name is resolved. */
    public String ip() {
        return link.ip();
    }

    private Optional<Answer> exchange(Socket socket, Work work) {
        unsent.forEach(message -> socket.write(Sealed.write(message, work)));
        unsent.clear();
        Optional<String> line = socket.readLine();
        if (line.filter(text -> Link.isFromStandIn(socket, text)).isPresent()) {
            isStandIn = true;
            return Optional.of(Answer.of(Answer.Trouble.NONE));
        } else if (line.isPresent()) {
            return Sealed.read(line.get(), Answer.class, work)
                    .or(() -> Optional.of(Answer.of(Answer.Trouble.OTHER_PROTOCOL)));
        }
        return socket.isAtEnd() ? Optional.of(Answer.of(Answer.Trouble.CLOSED)) : Optional.empty();
    }

    private Answer pretend(Message message) {
        return Answer.of(
                message.text().matches("(?i)\\s*+select 1;?\\s*+")
                        ? Outcome.of(new Outcome.Grid(
                                "",
                                List.of(new Outcome.Heading(isPostgres ? "?column?" : "1", true, false)),
                                List.of(Row.of("1")),
                                List.of()))
                        : Outcome.skipped("data in a server that a catalogue entry describes is not simulated"));
    }
}
