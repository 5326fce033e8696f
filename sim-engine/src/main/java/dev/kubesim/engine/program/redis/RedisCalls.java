package dev.kubesim.engine.program.redis;

import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.text.Bytes;
import java.util.List;

/** One command from a program that must have its reply within its own answer to a request. It travels as an {@link HttpCall}. */
public final class RedisCalls {
    private static final String METHOD = "RESP";

    /** Runs a command, or says what it would answer. */
    interface Runner {
        Reply run(Instance instance, Client client, List<String> words);
    }

    private RedisCalls() {}

    /** The answer has the status 200 and a value, or 500 and an error. */
    public static HttpCall of(String... words) {
        return new HttpCall(
                METHOD, "/", Headers.NONE, Bytes.utf8(JsonText.compact(JsonArray.copyOf(List.of(words)))), "");
    }

    /** Whether a Redis gave it. */
    public static boolean isAnswer(HttpReply reply) {
        return reply.headers().get("Server").equals(METHOD);
    }

    static HttpReply answer(ProgramContext context, HttpCall call, Runner runner) {
        if (!call.method().equals(METHOD) || !(context.state(Object.class).orElse(null) instanceof Server server)) {
            return HttpReply.NOT_HTTP;
        }
        List<String> words = JsonText.parse(call.body().text()).asArray().items().stream()
                .map(word -> Reply.fromUnicode(word.asText()))
                .toList();
        if (words.isEmpty() || !words.get(0).matches("GET|SET")) {
            return HttpReply.NOT_HTTP;
        }
        Instance instance = new Instance(context, server);
        Connections connections = new Connections(instance);
        Client client = connections.newClient(call.clientIp());
        Reply reply = connections.turnAway(client).orElseGet(() -> runner.run(instance, client, words));
        return HttpReply.of(reply.isError() ? 500 : 200, Headers.of("Server", METHOD), Reply.bytes(reply.text()));
    }
}
