package dev.kubesim.engine.program.redis;

import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.database.Link;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A replica's connection to its master: it takes all the data, then each write, and starts over whenever the connection is lost. */
final class MasterLink {
    /** Redis's repl-timeout. A silent master is pinged halfway through it. */
    private static final long TIMEOUT_MILLIS = 60_000;

    /** Redis tries each second for ever. Here it slows down, so that a lab with a lost master stays cheap. */
    private static final int QUICK_TRIES = 30;

    private static final long SLOW_RETRY_MILLIS = 5000;

    boolean isUp;

    private @Nullable Link link;
    private Client replay = Client.replay();
    private boolean hasAsked;
    private boolean hasPinged;
    private long heardAtMillis;
    private long retryAtMillis;
    private int failures;

    Wait advance(Instance instance, Station station) {
        if (link == null && instance.now() < retryAtMillis) {
            return Wait.until(retryAtMillis);
        }
        Link current = link == null ? connect(instance) : link;
        Link.Status status = current.advance(station);
        try {
            return switch (status) {
                case CONNECTING -> current.next(station);
                case OPEN -> converse(instance, current.socket(station));
                case UNKNOWN_HOST -> throw new Refusal("# Unable to connect to MASTER: Invalid argument");
                case REFUSED -> throw new Refusal("# Error condition on socket for SYNC: Connection refused");
                case TIMED_OUT -> throw new Refusal("# Timeout connecting to the MASTER...");
            };
        } catch (Refusal refusal) {
            instance.log(
                    refusal.text().matches("[#*] .*")
                            ? refusal.text()
                            : "# Error reply to PING from master: '" + refusal.text() + "'");
            Link.hangUp(instance.context());
            link = null;
            isUp = false;
            retryAtMillis = instance.now() + (++failures < QUICK_TRIES ? 1000 : SLOW_RETRY_MILLIS);
            return Wait.until(retryAtMillis);
        }
    }

    private Link connect(Instance instance) {
        List<String> master = instance.configuration().words("replicaof");
        instance.log("* Connecting to MASTER " + master.get(0) + ":" + master.get(1));
        replay = Client.replay();
        hasAsked = false;
        link = Link.to(master.get(0), Integer.parseInt(master.get(1)), instance.now(), TIMEOUT_MILLIS);
        return link;
    }

    private Wait converse(Instance instance, Socket socket) {
        Bytes arrived = socket.read();
        if (!hasAsked || !arrived.isEmpty()) {
            heardAtMillis = instance.now();
            hasPinged = false;
        }
        if (!hasAsked) {
            ask(instance, socket);
        }
        RespReader reader = new RespReader(replay.unread + Reply.chars(arrived), instance.process());
        for (var reply = reader.reply(); reply.isPresent(); reply = reader.reply()) {
            take(instance, reply.get());
        }
        replay.unread = reader.rest();
        if (socket.isAtEnd()) {
            throw new Refusal("* Connection with master lost.");
        } else if (instance.now() >= heardAtMillis + TIMEOUT_MILLIS) {
            throw new Refusal("# MASTER timeout: no data nor PING received...");
        } else if (!hasPinged && instance.now() >= heardAtMillis + TIMEOUT_MILLIS / 2) {
            socket.print(Reply.command("REPLCONF", "ACK", "0"));
            hasPinged = true;
        }
        return Wait.until(heardAtMillis + (hasPinged ? TIMEOUT_MILLIS : TIMEOUT_MILLIS / 2));
    }

    private void ask(Instance instance, Socket socket) {
        String password = instance.configuration().get("masterauth");
        instance.log("* MASTER <-> REPLICA sync started");
        socket.write(Reply.bytes((password.isEmpty() ? "" : Reply.command("AUTH", password))
                + Reply.command(
                        "REPLCONF", "listening-port", instance.configuration().get("port"))
                + Reply.command("PSYNC", "?", "-1")));
        hasAsked = true;
    }

    private void take(Instance instance, Reply reply) {
        if (reply.isError()) {
            throw new Refusal((reply.text().startsWith("NOAUTH")
                            ? "* (Non critical) Master does not understand REPLCONF listening-port: -"
                            : "# Unable to AUTH to MASTER: -")
                    + reply.text());
        } else if (reply.type() == Reply.Type.BULK) {
            instance.log("* MASTER <-> REPLICA sync: Flushing old data");
            Commands.run(instance, replay, List.of("FLUSHALL"));
            new Persistence(instance).replay(reply.text());
            instance.log("* MASTER <-> REPLICA sync: Finished with success");
            isUp = true;
            failures = 0;
        } else if (!reply.items().isEmpty()) {
            Commands.run(
                    instance, replay, reply.items().stream().map(Reply::text).toList());
        }
    }
}
