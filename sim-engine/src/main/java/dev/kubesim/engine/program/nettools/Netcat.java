package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Result;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Stations;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;

/** nc, which joins its standard streams or a program to a TCP connection. With -z it only shows whether a port is open. */
record Netcat(Stations stations) implements ContainerProgram {
    @Stored("nc")
    private record Connecting(Transfer transfer) {}

    /** A TCP probe has taken the one connection that it waited for. */
    @Stored("nc-knocked")
    private record Knocked() {}

    @Override
    public List<String> optionNames() {
        return Options.describe(NetcatOptions.OF_OPENBSD);
    }

    @Override
    public List<Class<?>> states() {
        return List.of(Connecting.class, Knocked.class, NetcatListener.class, NetcatRelay.class, NetcatServer.class);
    }

    @Override
    public Step run(ProgramContext context) {
        Station station = stations.of(context);
        NetcatOptions options = NetcatOptions.of(station);
        Object state = context.state(Object.class).orElseGet(() -> begin(context, options));
        Optional<Signal> signal = context.process().signals().take();
        if (signal.isPresent()) {
            context.process().stderr().print(context.process().isApplet() ? "punt!\n" : "");
            return Step.exit(128 + signal.get().number());
        } else if (state instanceof NetcatListener listener) {
            return listener.run(context, options);
        } else if (state instanceof NetcatServer server) {
            return server.run(context, options);
        } else if (state instanceof NetcatRelay relay) {
            return relay.run(context, options);
        }
        return state instanceof Connecting connecting ? connect(station, options, connecting) : Step.exit(0);
    }

    @Override
    public HttpReply answer(ProgramContext context, int port, HttpCall call) {
        return context.state(Object.class).orElseThrow() instanceof NetcatListener listener
                ? listener.answer(context)
                : NetcatServer.UNKNOWN_ANSWER;
    }

    @Override
    public HttpReply serve(ProgramContext context, int port, HttpCall call) {
        Object state = context.state(Object.class).orElseThrow();
        if (state instanceof NetcatServer) {
            context.noteNotice(NetcatServer.NOTICE);
            return NetcatServer.UNKNOWN_ANSWER;
        }
        return state instanceof NetcatListener listener ? listener.serve(context, call) : HttpReply.NOT_HTTP;
    }

    @Override
    public void knock(ProgramContext context, int port) {
        NetcatOptions options = NetcatOptions.of(stations.of(context));
        if (context.state(Object.class).orElseThrow() instanceof NetcatListener
                && (options.isBusyBox() || !options.has("k"))) {
            context.keep(new Knocked());
        }
    }

    @Override
    public List<String> anyAddresses(ProgramContext context, int port) {
        return List.of(context.process().isApplet() ? "::" : "0.0.0.0");
    }

    private static Object begin(ProgramContext context, NetcatOptions options) {
        Context process = context.process();
        if (!options.has("l")) {
            return new Connecting(Transfer.to(options.target(), process.now()));
        }
        List<String> operands = options.all().operands(0, 2);
        // To BusyBox an operand is the client that it waits for, so without -p it takes any free port.
        int port = options.all()
                .value("p")
                .or(() -> process.isApplet()
                        ? Optional.empty()
                        : Optional.of(options.all().operands(1).get(operands.size() - 1)))
                .map(options::port)
                .orElseGet(() -> 32_768 + process.id().pid() % 28_000);
        String address =
                options.all().value("s").orElse(operands.size() == 2 && !options.isBusyBox() ? operands.get(0) : "");
        Object state = options.command().isEmpty()
                ? new NetcatListener(Bytes.EMPTY, Bytes.EMPTY)
                : new NetcatServer(List.of());
        context.keep(state);
        context.listen(new Binding(port, Ports.isLoopback(address), true));
        if (options.has("v")) {
            process.stderr()
                    .println(
                            options.isBusyBox()
                                    ? "listening on " + (address.isEmpty() ? "[::]" : address) + ":" + port + " ..."
                                    : "Listening on " + (address.isEmpty() ? "0.0.0.0" : address) + " " + port);
        }
        if (options.isBusyBox()) {
            List.of(Signal.INT, Signal.TERM, Signal.QUIT).forEach(process.signals()::trap);
        }
        return state;
    }

    private static Step connect(Station station, NetcatOptions options, Connecting state) {
        Transfer transfer = state.transfer();
        Request request = Request.connecting(
                options.has("u") ? Request.Purpose.KNOCK : Request.Purpose.STREAM,
                options.has("u") ? Math.min(1000, options.patienceMillis()) : options.patienceMillis());
        Result result = transfer.advance(station, request).orElse(null);
        if (result == null) {
            return Step.await(transfer.next(station), state);
        } else if (!report(station.context(), options, transfer.url(), result)) {
            return Step.exit(1);
        } else if (options.has("z")) {
            return Step.exit(0);
        }
        return options.command().isEmpty()
                ? NetcatRelay.of(transfer.socket(station)).run(station.program(), options)
                : NetcatServer.joining(station.context(), options, transfer.socket(station))
                        .run(station.program(), options);
    }

    /** Returns whether it has connected. A datagram that is dropped looks like one that was taken. */
    private static boolean report(Context context, NetcatOptions options, Url url, Result result) {
        if (result.ip().isEmpty()) {
            throw new BadInputException(
                    options.isBusyBox()
                            ? "bad address '" + url.host() + "'"
                            : "getaddrinfo for host \"" + url.host() + "\" port " + url.port()
                                    + ": Name or service not known");
        }
        boolean isRefused = result.ending() == Result.Ending.REFUSED;
        String failure = isRefused || (result.ending() != Result.Ending.DONE && !options.has("u"))
                ? result.connectionFailure()
                : "";
        if (isRefused && options.has("u")) {
            context.notice("nc: servers on UDP are not simulated, but for CoreDNS, so every other port refuses");
        }
        int verbosity = options.all().values("v").size();
        // BusyBox keeps a refusal to itself unless -v is given twice.
        if (verbosity > (isRefused && context.isApplet() ? 1 : 0)) {
            context.stderr()
                    .println(
                            options.isBusyBox()
                                    ? asBusyBox(options, url, result.ip(), failure)
                                    : asOpenBsd(url, result.ip(), failure));
        }
        if (verbosity > 1 && context.isApplet() && (options.has("z") || !failure.isEmpty())) {
            context.stderr().println("sent 0, rcvd 0");
        }
        return failure.isEmpty();
    }

    private static String asBusyBox(NetcatOptions options, Url url, String ip, String failure) {
        String target = options.all().operands().get(0) + " (" + ip + ":" + url.port() + ")";
        return failure.isEmpty() ? target + " open" : "nc: " + target + ": " + failure;
    }

    private static String asOpenBsd(Url url, String ip, String failure) {
        String host = url.host() + (url.host().equals(ip) ? "" : " (" + ip + ")");
        return failure.isEmpty()
                ? "Connection to " + host + " " + url.port() + " port [" + url.scheme() + "/"
                        + Numbers.serviceAt(url.port()).orElse("*") + "] succeeded!"
                : "nc: connect to " + host + " port " + url.port() + " (" + url.scheme() + ") "
                        + (failure.contains("refused") ? "failed: " + failure : "timed out: Operation now in progress");
    }
}
