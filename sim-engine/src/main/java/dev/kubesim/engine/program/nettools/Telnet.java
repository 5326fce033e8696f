package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Result;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;

/** BusyBox's telnet, which people use to try a port. It negotiates nothing. */
record Telnet(Station station) {
    private static final int USUAL_PORT = 23;

    @Stored("telnet")
    record Session(Transfer transfer, boolean isConnected) {}

    Step run() {
        Context context = station.context();
        if (!context.isApplet()) {
            throw new NotSimulatedException("only BusyBox's is simulated; nc and curl can try a port");
        }
        Session session = context.state(Session.class)
                .orElseGet(() -> new Session(Transfer.to(target(context), context.now()), false));
        Transfer transfer = session.transfer();
        if (!session.isConnected()) {
            Result result = transfer.advance(station, Request.connecting(Request.Purpose.STREAM, Station.FOR_EVER))
                    .orElse(null);
            if (result == null) {
                return Step.await(transfer.next(station), session);
            } else if (result.ip().isEmpty()) {
                throw new BadInputException("bad address '" + transfer.url().host() + "'");
            } else if (result.ending() != Result.Ending.DONE) {
                throw new BadInputException(
                        "can't connect to remote host (" + result.ip() + "): " + result.connectionFailure());
            }
            context.stdout().println("Connected to " + transfer.url().host());
        }
        return relay(transfer.socket(station), new Session(transfer, true));
    }

    private Step relay(Socket peer, Session session) {
        Context context = station.context();
        context.stdout().write(peer.read());
        if (!peer.isFull()) {
            peer.print(context.stdin()
                    .read(Socket.WINDOW_BYTES)
                    .text()
                    .replace("\r\n", "\n")
                    .replace("\n", "\r\n"));
        }
        if (peer.isAtEnd()) {
            context.stdout().println("Connection closed by foreign host\r");
            return Step.exit(1);
        }
        return context.stdin().isAtEnd()
                ? Step.exit(0)
                : Step.await(
                        station.program().untilSocketEvent().or(peer.isFull() ? Wait.FOREVER : Wait.input()), session);
    }

    private static Url target(Context context) {
        List<String> operands = Utility.options(context, "").operands(1, 2);
        int port = operands.stream()
                .skip(1)
                .findFirst()
                .map(text -> Numbers.port(text).orElseThrow(() -> new BadInputException("bad port '" + text + "'")))
                .orElse(USUAL_PORT);
        return new Url("tcp", "", operands.get(0), port, "/");
    }
}
