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
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;

/** BusyBox's telnet and that of GNU's inetutils, which people use to try a port. It negotiates nothing. */
record Telnet(Station station) {
    private static final int USUAL_PORT = 23;

    @Stored("telnet")
    record Session(Transfer transfer, boolean isConnected) {}

    Step run() {
        Context context = station.context();
        if (!context.isApplet() && context.state(Session.class).isEmpty()) {
            List<String> operands = Utility.options(context, "").operands();
            if (operands.isEmpty()) {
                throw new NotSimulatedException("its prompt is not simulated; give it a host and a port");
            } else if (operands.size() == 2 && Numbers.port(operands.get(1)).isEmpty()) {
                return failLookup(operands.get(0) + ":" + operands.get(1), "Servname not supported for ai_socktype");
            }
        }
        Session session = context.state(Session.class)
                .orElseGet(() -> new Session(Transfer.to(target(context), context.now()), false));
        Transfer transfer = session.transfer();
        if (!session.isConnected()) {
            Result result = transfer.advance(station, Request.connecting(Request.Purpose.STREAM, Station.FOR_EVER))
                    .orElse(null);
            if (result == null) {
                return Step.await(transfer.next(station), session);
            } else if (!context.isApplet()) {
                return greet(result, transfer);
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

    private Step greet(Result result, Transfer transfer) {
        Context context = station.context();
        Url target = transfer.url();
        if (result.ip().isEmpty()) {
            return failLookup(target.host() + ":" + target.port(), "Name or service not known");
        }
        context.stdout().println("Trying " + result.ip() + "...");
        if (result.ending() != Result.Ending.DONE) {
            throw new BadInputException("Unable to connect to remote host: " + result.connectionFailure());
        }
        context.stdout().println("Connected to " + target.host() + ".\nEscape character is '^]'.");
        return relay(transfer.socket(station), new Session(transfer, true));
    }

    private Step failLookup(String address, String reason) {
        station.context().stdout().println("Server lookup failure:  " + address + ", " + reason);
        return Step.exit(1);
    }

    private Step relay(Socket peer, Session session) {
        Context context = station.context();
        Bytes received = peer.read();
        context.stdout()
                .write(
                        context.isApplet()
                                ? received
                                : Text.encode(Text.decode(received, context).replace("\r\n", "\n"), context));
        if (!peer.isFull()) {
            peer.print(context.stdin()
                    .read(Socket.WINDOW_BYTES)
                    .text()
                    .replace("\r\n", "\n")
                    .replace("\n", "\r\n"));
        }
        if (!context.isApplet() && (peer.isAtEnd() || context.stdin().isAtEnd())) {
            context.stderr().println("Connection closed by foreign host.");
            return Step.exit(0);
        } else if (peer.isAtEnd()) {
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
