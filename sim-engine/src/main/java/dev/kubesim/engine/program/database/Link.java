package dev.kubesim.engine.program.database;

import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.shell.process.Wait;

/** A client's connection to a server, from the look-up of its name on. */
public final class Link {
    /** How far it has come. */
    public enum Status {
        CONNECTING,
        OPEN,
        UNKNOWN_HOST,
        REFUSED,
        TIMED_OUT;

        /** In the C library's words. */
        public String reason() {
            return switch (this) {
                case UNKNOWN_HOST -> "Name or service not known";
                case REFUSED -> "Connection refused";
                default -> "Connection timed out";
            };
        }
    }

    private Transfer transfer = new Transfer();
    private long patienceMillis;
    private Status status = Status.CONNECTING;
    private String ip = "";

    public static Link to(String host, int port, long nowMillis, long patienceMillis) {
        Link link = new Link();
        link.transfer = Transfer.to(new Url("tcp", "", host, port, "/"), nowMillis);
        link.patienceMillis = patienceMillis;
        return link;
    }

    public Status advance(Station station) {
        if (status == Status.CONNECTING) {
            transfer.advance(station, Request.connecting(Request.Purpose.STREAM, patienceMillis))
                    .ifPresent(result -> {
                        ip = result.ip();
                        status = switch (result.ending()) {
                            case DONE -> Status.OPEN;
                            case REFUSED -> Status.REFUSED;
                            default -> ip.isEmpty() ? Status.UNKNOWN_HOST : Status.TIMED_OUT;
                        };
                    });
        }
        return status;
    }

    public Wait next(Station station) {
        return status == Status.CONNECTING
                ? transfer.next(station)
                : station.program().untilSocketEvent();
    }

    /** Once it is open. */
    public Socket socket(Station station) {
        return transfer.socket(station);
    }

    public String ip() {
        return ip;
    }

    /** Whether it is what the network says for a catalogue entry's open port, which stands for whatever server its image is of. */
    public static boolean isFromStandIn(Socket socket, String text) {
        return !socket.reachesProgram() && text.startsWith(Notices.PREFIX);
    }

    /** Closes all that the process has opened as a client, which is no more than this. */
    public static void hangUp(ProgramContext context) {
        context.sockets().open().stream().filter(socket -> !socket.isAccepted()).forEach(Socket::close);
    }
}
