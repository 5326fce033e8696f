package dev.kubesim.engine.node.nettools;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;

/** BusyBox's nc. It shows whether a port is open, and carries one HTTP request or its answer; no other data passes. */
final class Netcat {
    private final Station station;
    private final Context context;
    private final Options options;
    private final Ports ports;

    /** @param input what is to be sent */
    @Stored("nc")
    private record State(Transfer transfer, String input) {}

    @Stored("nc-listen")
    private record Listening() {}

    Netcat(Station station, Ports ports) {
        this.ports = ports;
        this.station = station;
        this.context = station.context();
        this.options = new Options("z v n u w= q= N l k p=", context.arguments());
    }

    Step run() {
        if (options.has("l")) {
            return listen();
        }
        State state = context.state(State.class).orElseGet(this::begin);
        Optional<Result> result = state.transfer().advance(station, request(state.input()));
        return result.map(ended -> Step.exit(report(state.transfer().url(), ended)))
                .orElseGet(() -> Step.await(state.transfer().next(), state));
    }

    private Step listen() {
        if (context.state(Listening.class).isEmpty()) {
            int port = port(options.value("p")
                    .orElseGet(() -> options.operands(1).get(options.operands().size() - 1)));
            if (!ports.open(context.id(), port, input())) {
                throw new BadInputException(
                        context.isInTerminal() ? "only a container can listen" : "bind: Address already in use");
            }
            List.of(Signal.INT, Signal.TERM, Signal.HUP).forEach(context::trap);
        }
        Optional<String> request = ports.takeRequest(context.id());
        request.ifPresent(context.stdout()::print);
        boolean stopped = context.takeSignal().isPresent();
        if (!stopped && (request.isEmpty() || options.has("k"))) {
            return Step.await(Wait.topic(Ports.topicOf(context.id())), new Listening());
        }
        ports.close(context.id());
        return Step.exit(stopped ? 1 : 0);
    }

    private static int port(String text) {
        Integer port = Ints.tryParse(text);
        if (port == null || port < 1 || port > 65535) {
            throw new BadInputException("bad port '" + text + "'");
        }
        return port;
    }

    private String input() {
        return context.hasTty() ? "" : context.stdin().readToEnd().text();
    }

    private State begin() {
        List<String> operands = options.operands(2, 2);
        int port = port(operands.get(1));
        String input = options.has("z") ? "" : input();
        List<String> words = requestLine(input);
        Url url = new Url(
                options.has("u") ? "udp" : "tcp", "", operands.get(0), port, words.isEmpty() ? "/" : words.get(1));
        return new State(Transfer.to(url, context.now()), input);
    }

    /** The method and path, if the input starts as an HTTP request does. */
    private static List<String> requestLine(String input) {
        List<String> words =
                Splitter.on(' ').splitToList(input.lines().findFirst().orElse(""));
        return words.size() >= 2 && words.get(1).startsWith("/") ? words : List.of();
    }

    private Request request(String input) {
        context.charge(100L * input.length());
        long timeout = Station.millis(options, "w", Station.FOR_EVER);
        return new Request(
                requestLine(input).stream().findFirst().orElse(""),
                input.lines().skip(1).takeWhile(line -> !line.isEmpty()).toList(),
                "",
                Request.Trust.NONE,
                timeout,
                timeout,
                ImmutableMap.of());
    }

    private int report(Url url, Result result) {
        if (result.ip().isEmpty()) {
            throw new BadInputException("bad address '" + url.host() + "'");
        }
        String target = url.host() + " (" + result.ip() + ":" + url.port() + ")";
        String failure = switch (result.ending()) {
            case REFUSED -> "Connection refused";
            case CONNECT_TIMEOUT -> "Connection timed out";
            default -> "";
        };
        if (options.has("v")) {
            context.stderr().println(failure.isEmpty() ? target + " open" : "nc: " + target + ": " + failure);
        }
        if (!result.head().isEmpty()) {
            context.stdout().print(result.headText() + result.body());
        }
        return failure.isEmpty() ? 0 : 1;
    }
}
