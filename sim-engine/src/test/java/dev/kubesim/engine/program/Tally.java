package dev.kubesim.engine.program;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;

/** Counts the requests to port 8080 and the lines sent to port 7000. It is the example in CONTRIBUTING.md. */
final class Tally implements ContainerProgram {
    @Stored("tally")
    record Count(long value) {}

    @Override
    public Step run(ProgramContext context) {
        if (context.state(Count.class).isEmpty()) {
            context.keep(new Count(0));
            context.listen(Binding.http(8080), Binding.tcp(7000));
            context.process().signals().trap(Signal.TERM);
        }
        if (context.process().signals().take().isPresent()) {
            return Step.exit(0);
        }
        context.sockets().acceptAll();
        for (Socket client : context.sockets().open()) {
            while (client.readLine().isPresent()) {
                client.print(countOne(context) + "\n");
            }
            if (client.isAtEnd()) {
                client.close();
            }
        }
        return Step.await(context.untilSocketEvent());
    }

    @Override
    public HttpReply answer(ProgramContext context, int port, HttpCall call) {
        return HttpReply.text(200, context.state(Count.class).orElseThrow().value() + "\n");
    }

    @Override
    public HttpReply serve(ProgramContext context, int port, HttpCall call) {
        return HttpReply.text(200, countOne(context) + "\n");
    }

    private static long countOne(ProgramContext context) {
        Count next = new Count(context.state(Count.class).orElseThrow().value() + 1);
        context.keep(next);
        return next.value();
    }
}
