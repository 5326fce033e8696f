package dev.kubesim.engine.program.nettools;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Result;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Stations;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** BusyBox's nc, which joins its standard streams to a TCP connection. With -z or -u it only shows whether a port is open. */
record Netcat(Stations stations) implements ContainerProgram {
    private static final String OPTIONS = "z v n u w= q= N l k p=";

    @Stored("nc")
    private record Connecting(Transfer transfer) {}

    @Override
    public List<Class<?>> states() {
        return List.of(Connecting.class, NetcatListener.class, NetcatRelay.class);
    }

    @Override
    public Step run(ProgramContext context) {
        Options options = new Options(OPTIONS, context.process().arguments());
        Object state = context.state(Object.class).orElseGet(() -> begin(context, options));
        if (context.process().takeSignal().isPresent()) {
            return Step.exit(1);
        } else if (state instanceof NetcatListener listener) {
            return listener.run(context, options);
        }
        return state instanceof NetcatRelay relay
                ? relay.run(context, options)
                : connect(stations.of(context), options, (Connecting) state);
    }

    @Override
    public HttpReply answer(ProgramContext context, int port, HttpCall call) {
        return context.state(NetcatListener.class).orElseThrow().answer(context);
    }

    @Override
    public HttpReply serve(ProgramContext context, int port, HttpCall call) {
        return context.state(NetcatListener.class).orElseThrow().serve(context, call);
    }

    private static Object begin(ProgramContext context, Options options) {
        if (options.has("l")) {
            return NetcatListener.begin(
                    context, options, port(options.value("p").orElseGet(() -> Iterables.getLast(options.operands(1)))));
        }
        List<String> operands = options.operands(2, 2);
        Url url = new Url(options.has("u") ? "udp" : "tcp", "", operands.get(0), port(operands.get(1)), "/");
        return new Connecting(Transfer.to(url, context.process().now()));
    }

    private static int port(String text) {
        Integer port = Ints.tryParse(text);
        if (port == null || port < 1 || port > 65535) {
            throw new BadInputException("bad port '" + text + "'");
        }
        return port;
    }

    private static Step connect(Station station, Options options, Connecting state) {
        Transfer transfer = state.transfer();
        boolean onlyKnocks = options.has("z") || options.has("u");
        Request request = Request.connecting(
                onlyKnocks ? Request.Purpose.KNOCK : Request.Purpose.STREAM,
                Station.millis(options, "w", Station.FOR_EVER));
        Result result = transfer.advance(station, request).orElse(null);
        if (result == null) {
            return Step.await(transfer.next(station), state);
        } else if (!report(station.context(), options, transfer.url(), result)) {
            return Step.exit(1);
        }
        return onlyKnocks
                ? Step.exit(0)
                : NetcatRelay.of(transfer.socket(station)).run(station.program(), options);
    }

    /** Returns whether it has connected. */
    private static boolean report(Context context, Options options, Url url, Result result) {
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
        return failure.isEmpty();
    }
}
