package dev.kubesim.engine.program.guestbook;

import com.google.common.base.Ascii;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Upstreams;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.PhpSite;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.program.redis.RedisCalls;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * gb-frontend's guestbook.php, which writes to redis-leader and reads from redis-follower, or before v5, redis-master and redis-slave.
 * As PHP shows its errors, they have the status 200.
 */
public final class Guestbook extends PhpSite {
    private static final int REDIS_PORT = 6379;

    /** Predis's. */
    private static final long PATIENCE_MILLIS = 5000;

    @Override
    protected Needs needs() {
        return new Needs(1000, 40 << 20, 15);
    }

    @Override
    protected Optional<HttpReply> page(ProgramContext context, String path, HttpCall call) {
        Map<String, String> query = queryOf(call, context.process());
        if (!path.equals("/guestbook.php") || !query.containsKey("cmd")) {
            return Optional.empty();
        }
        boolean sets = "set".equals(query.get("cmd"));
        Map<String, String> variables = context.process().environment();
        boolean isOld = Release.of(context).isBefore(5, 0);
        String role = isOld ? (sets ? "master" : "slave") : (sets ? "leader" : "follower");
        String key = isOld ? query.getOrDefault("key", "") : "guestbook";
        String host = "env".equals(variables.get("GET_HOSTS_FROM"))
                ? variables.getOrDefault("REDIS_" + Ascii.toUpperCase(role) + "_SERVICE_HOST", "")
                : "redis-" + role;
        HttpCall command =
                sets ? RedisCalls.of("SET", key, query.getOrDefault("value", "")) : RedisCalls.of("GET", key);
        return Optional.of(ask(
                context,
                host,
                command,
                value -> sets ? "{\"message\": \"Updated\"}" : "{\"data\": \"" + value + "\"}"));
    }

    private static HttpReply ask(ProgramContext context, String host, HttpCall command, UnaryOperator<String> page) {
        List<String> addresses =
                host.isEmpty() ? List.of() : context.upstreams().resolve(host).addresses();
        if (addresses.isEmpty()) {
            return noConnection(host, "php_network_getaddresses: getaddrinfo failed: Name or service not known");
        }
        Upstreams.Answer answer = context.upstreams().ask(addresses.get(0), REDIS_PORT, command);
        HttpReply reply = answer.reply();
        if (answer.outcome() == Upstreams.Outcome.CONNECT_TIMEOUT) {
            return noConnection(host, "Connection timed out").taking(PATIENCE_MILLIS);
        } else if (!RedisCalls.isAnswer(reply)) {
            return noConnection(
                    host,
                    answer.outcome() == Upstreams.Outcome.REFUSED
                            ? "Connection refused"
                            : "Error while reading line from the server.");
        }
        return (reply.isSuccess()
                        ? json(page.apply(reply.body().text()))
                        : uncaught("Response\\ServerException", reply.body().text()))
                .taking(reply.latencyMillis());
    }

    private static HttpReply noConnection(String host, String reason) {
        return uncaught("Connection\\ConnectionException", reason + " [tcp://" + host + ":" + REDIS_PORT + "]");
    }

    private static HttpReply uncaught(String exception, String message) {
        return json("<br />\n<b>Fatal error</b>:  Uncaught Predis\\" + exception + ": " + message + "<br />\n");
    }

    private static HttpReply json(String body) {
        return HttpReply.of(200, Headers.of("Content-Type", "application/json"), Bytes.utf8(body));
    }
}
