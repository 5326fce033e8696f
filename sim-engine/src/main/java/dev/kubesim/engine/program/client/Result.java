package dev.kubesim.engine.program.client;

import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How a transfer ended.
 *
 * @param ip "" if the name was not resolved
 * @param head the answer's status line and headers
 */
public record Result(Ending ending, String ip, int status, List<String> head, Bytes body) {
    public enum Ending {
        DONE,
        UNKNOWN_HOST,
        REFUSED,
        UNREACHABLE,
        CONNECT_TIMEOUT,
        ANSWER_TIMEOUT,
        NOT_TLS,
        UNTRUSTED,
        NO_ANSWER,
        /** Something came, but no answer in HTTP. */
        NOT_HTTP,
        /** This and the next have a head, and the body as far as it went. */
        CUT_SHORT,
        BAD_CHUNK
    }

    static Result of(Ending ending, String ip) {
        return new Result(ending, ip, 0, List.of(), Bytes.EMPTY);
    }

    static Result of(HttpReply reply, String ip) {
        List<String> head = new ArrayList<>();
        head.add(reply.statusLine());
        reply.headers().all().forEach(header -> head.add(header.toString()));
        Ending ending = switch (reply.ending()) {
            case WHOLE -> Ending.DONE;
            case CUT_SHORT -> Ending.CUT_SHORT;
            case BAD_CHUNK -> Ending.BAD_CHUNK;
        };
        return reply.status() == 0
                ? of(Ending.NO_ANSWER, ip)
                : new Result(ending, ip, reply.status(), head, reply.body());
    }

    public boolean isAnswered() {
        return !head.isEmpty();
    }

    public Optional<String> header(String name) {
        return new Headers(head.stream()
                        .skip(1)
                        .flatMap(line -> Headers.Header.parse(line).stream())
                        .toList())
                .find(name);
    }

    public Optional<String> redirect() {
        return header("Location").filter(location -> status / 100 == 3);
    }

    public String headText() {
        return String.join("\r\n", head) + "\r\n\r\n";
    }

    /** Why a connection to a known address was not made, in the C library's words. */
    public String connectionFailure() {
        return switch (ending) {
            case REFUSED -> "Connection refused";
            case UNREACHABLE -> "No route to host";
            default -> "Connection timed out";
        };
    }
}
