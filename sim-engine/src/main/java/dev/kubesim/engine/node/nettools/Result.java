package dev.kubesim.engine.node.nettools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.network.HttpReply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How a transfer ended.
 *
 * @param ip "" if the name was not resolved
 * @param head the answer's status line and headers
 */
record Result(Ending ending, String ip, int status, List<String> head, String body) {
    enum Ending {
        DONE,
        UNKNOWN_HOST,
        REFUSED,
        CONNECT_TIMEOUT,
        ANSWER_TIMEOUT,
        NOT_TLS,
        UNTRUSTED,
        NO_ANSWER
    }

    static Result of(Ending ending, String ip) {
        return new Result(ending, ip, 0, List.of(), "");
    }

    static Result of(HttpReply reply, String ip) {
        List<String> head = new ArrayList<>();
        head.add("HTTP/1.1 " + reply.status() + " " + HttpReply.phrase(reply.status()));
        reply.headers().forEach((name, value) -> head.add(name + ": " + value));
        if (!reply.headers().containsKey("Content-Length")) {
            head.add("Content-Length: " + reply.body().getBytes(UTF_8).length);
        }
        return reply.status() == 0
                ? of(Ending.NO_ANSWER, ip)
                : new Result(Ending.DONE, ip, reply.status(), head, reply.body());
    }

    Optional<String> header(String name) {
        return head.stream()
                .filter(line -> line.startsWith(name + ": "))
                .map(line -> line.substring(name.length() + 2))
                .findFirst();
    }

    Optional<String> redirect() {
        return header("Location").filter(location -> status / 100 == 3);
    }

    String headText() {
        return String.join("\r\n", head) + "\r\n\r\n";
    }
}
