package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.Optional;

/**
 * An {@code nc -l} that waits for its client. It reads ahead, so that probes and steady traffic find what it would send.
 *
 *
 * @param request what a probe has sent, until it is printed
 */
@Stored("nc-listen")
record NetcatListener(Bytes input, Bytes request) {

    HttpReply answer(ProgramContext context) {
        context.process().charge(input.size());
        boolean isAll =
                input.size() < Socket.WINDOW_BYTES || context.process().stdin().isAtEnd();
        return HttpReply.parse(input, isAll, context.process()).taking(1);
    }

    HttpReply serve(ProgramContext context, HttpCall call) {
        HttpReply reply = answer(context);
        if (reply.status() != 0) {
            context.keep(new NetcatListener(input, request.plus(call.toBytes())));
        }
        return reply;
    }

    Step run(ProgramContext context, NetcatOptions options) {
        context.process().stdout().write(request);
        if (request.isEmpty()) {
            return awaitOne(context, options);
        }
        return goesOn(options) ? new NetcatListener(Bytes.EMPTY, Bytes.EMPTY).awaitOne(context, options) : Step.exit(0);
    }

    /** BusyBox's -k counts only with -e. */
    static boolean goesOn(NetcatOptions options) {
        return options.has("l") && options.has("k") && !options.isBusyBox();
    }

    static void announce(ProgramContext context, NetcatOptions options, Socket client) {
        if (options.has("v")) {
            long port = 32_768 + client.id() % 28_000;
            String own = (Ports.isLoopback(client.peerIp())
                            ? "127.0.0.1"
                            : context.sandbox().ip()) + ":" + client.port();
            String peer = client.peerIp() + ":" + port;
            context.process()
                    .stderr()
                    .println(
                            options.isBusyBox()
                                    ? "connect to " + own + " from " + peer + " (" + peer + ")"
                                    : "Connection received on " + client.peerIp() + " " + port);
        }
    }

    private Step awaitOne(ProgramContext context, NetcatOptions options) {
        Optional<Socket> client = context.sockets().accept();
        if (client.isPresent()) {
            if (!goesOn(options)) {
                context.listen();
            }
            announce(context, options, client.get());
            client.get().write(input);
            return NetcatRelay.of(client.get()).run(context, options);
        }
        Context process = context.process();
        long deadline = options.isBusyBox() && options.has("w")
                ? process.startMillis() + options.patienceMillis()
                : Long.MAX_VALUE;
        if (process.now() >= deadline) {
            throw new BadInputException("timeout");
        }
        Bytes more = input.plus(process.stdin().read(Math.max(0, Socket.WINDOW_BYTES - input.size())));
        process.charge(more.size());
        boolean hasEnough =
                more.size() >= Socket.WINDOW_BYTES || process.stdin().isAtEnd();
        return Step.await(
                context.untilSocketEvent().or(Wait.until(deadline)).or(hasEnough ? Wait.FOREVER : Wait.input()),
                new NetcatListener(more, Bytes.EMPTY));
    }
}
