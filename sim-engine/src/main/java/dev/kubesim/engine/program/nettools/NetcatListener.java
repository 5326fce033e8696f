package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;

/**
 * An {@code nc -l} that waits for its client. It reads ahead, so that probes and steady traffic find what it would send.
 * With -k it sends all of its input to every client.
 *
 * @param request what a probe has sent, until it is printed
 */
@Stored("nc-listen")
record NetcatListener(Bytes input, Bytes request) {
    static NetcatListener begin(ProgramContext context, Options options, int port) {
        Context process = context.process();
        Bytes input = options.has("k") && !process.hasTty() ? process.stdin().readToEnd() : Bytes.EMPTY;
        NetcatListener listener = new NetcatListener(input, Bytes.EMPTY);
        context.keep(listener);
        context.listen(Binding.tcp(port));
        List.of(Signal.INT, Signal.TERM, Signal.HUP).forEach(process::trap);
        return listener;
    }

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

    Step run(ProgramContext context, Options options) {
        context.process().stdout().write(request);
        if (options.has("k")) {
            serveAll(context);
            return Step.await(context.untilSocketEvent(), new NetcatListener(input, Bytes.EMPTY));
        }
        return request.isEmpty() ? awaitOne(context, options) : Step.exit(0);
    }

    private void serveAll(ProgramContext context) {
        for (Socket client : context.sockets().acceptAll()) {
            client.write(input);
            client.finish();
        }
        for (Socket client : context.sockets().open()) {
            context.process().stdout().write(client.read());
            if (client.isAtEnd()) {
                client.close();
            }
        }
    }

    private Step awaitOne(ProgramContext context, Options options) {
        Optional<Socket> client = context.sockets().accept();
        if (client.isPresent()) {
            context.listen();
            client.get().write(input);
            return NetcatRelay.of(client.get()).run(context, options);
        }
        Context process = context.process();
        Bytes more = input.plus(process.stdin().read(Math.max(0, Socket.WINDOW_BYTES - input.size())));
        process.charge(more.size());
        boolean hasEnough =
                more.size() >= Socket.WINDOW_BYTES || process.stdin().isAtEnd();
        return Step.await(
                context.untilSocketEvent().or(hasEnough ? Wait.FOREVER : Wait.input()),
                new NetcatListener(more, Bytes.EMPTY));
    }
}
