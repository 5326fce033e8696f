package dev.kubesim.engine.node.nettools;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.network.Connection;
import dev.kubesim.engine.network.DnsAnswer;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.shell.process.Wait;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One connection in progress, as the state of a process: resolve, connect, ask, and wait for the answer. */
final class Transfer {
    /** Linux sends a SYN again after 1, 2, 4, ... seconds, and gives up after tcp_syn_retries. */
    private static final long KERNEL_PATIENCE_MILLIS = 127_000;

    private Url url = new Url("", "", "", 0, "");
    private long startMillis;
    private long wakeMillis;
    private int attempts;
    private @Nullable Result result;

    static Transfer to(Url url, long startMillis) {
        Transfer transfer = new Transfer();
        transfer.url = url;
        transfer.startMillis = startMillis;
        transfer.wakeMillis = startMillis + Station.START_MILLIS;
        return transfer;
    }

    Url url() {
        return url;
    }

    long elapsedMillis() {
        return wakeMillis - startMillis;
    }

    Wait next() {
        return Wait.until(wakeMillis);
    }

    /** Empty until it has ended. A request without a method only connects. */
    Optional<Result> advance(Station station, Request request) {
        long now = station.context().now();
        if (now >= wakeMillis && result == null) {
            attempt(station, request, now);
        }
        return now >= wakeMillis ? Optional.ofNullable(result) : Optional.empty();
    }

    private void attempt(Station station, Request request, long now) {
        long deadline = startMillis + request.totalMillis();
        long connectBy = Math.min(deadline, startMillis + Math.min(request.connectMillis(), KERNEL_PATIENCE_MILLIS));
        DnsAnswer answer = station.resolve(request.pinned().getOrDefault(url.host() + ":" + url.port(), url.host()));
        if (answer.addresses().isEmpty()) {
            long givenUp = now + (answer.status() == DnsAnswer.Status.TIMED_OUT ? Station.DNS_PATIENCE_MILLIS : 0);
            end(
                    Result.of(givenUp > connectBy ? Result.Ending.CONNECT_TIMEOUT : Result.Ending.UNKNOWN_HOST, ""),
                    Math.min(givenUp, connectBy));
            return;
        }
        String ip = station.context().random().pick(answer.addresses());
        String protocol = url.scheme().equals("udp") ? "UDP" : "TCP";
        Connection connection = station.connect(ip, url.port(), protocol);
        if (connection.state() == Connection.State.REFUSED) {
            end(Result.of(Result.Ending.REFUSED, ip), now);
        } else if (!connection.isOpen() || now + connection.delayMillis() > connectBy) {
            wakeMillis = now + (1000L << attempts++);
            if (wakeMillis >= connectBy) {
                end(Result.of(Result.Ending.CONNECT_TIMEOUT, ip), connectBy);
            }
        } else if (request.method().isEmpty()) {
            end(Result.of(Result.Ending.DONE, ip), now + connection.delayMillis());
        } else {
            converse(station, request, connection, ip, deadline);
        }
    }

    private void converse(Station station, Request request, Connection connection, String ip, long deadline) {
        long now = station.context().now();
        boolean trusted = request.trust() == Request.Trust.ANY
                || connection.reachesPublicSite()
                || (request.trust() == Request.Trust.CLUSTER && connection.reachesApiServer());
        if (url.isSecure() && !(connection.speaksTls() && trusted)) {
            end(Result.of(connection.speaksTls() ? Result.Ending.UNTRUSTED : Result.Ending.NOT_TLS, ip), now);
            return;
        }
        HttpReply reply = !url.isSecure() && connection.reachesApiServer()
                ? new HttpReply(400, ImmutableMap.of(), "Client sent an HTTP request to an HTTPS server.\n", 0)
                : station.network().request(connection, request.callTo(url, connection.from()));
        station.context().charge(5L * reply.body().length());
        long answered = now + reply.latencyMillis();
        end(
                answered > deadline ? Result.of(Result.Ending.ANSWER_TIMEOUT, ip) : Result.of(reply, ip),
                Math.min(answered, deadline));
    }

    private void end(Result ending, long atMillis) {
        result = ending;
        wakeMillis = atMillis;
    }
}
