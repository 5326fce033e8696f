package dev.kubesim.engine.program;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.Connection;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Network;
import dev.kubesim.engine.network.Peer;
import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;

/** Opens as many connections to itself as its argument says, and passes each request on to itself. */
record Narcissus(Network network) implements ContainerProgram {
    @Stored("narcissus")
    record Connected() {}

    @Override
    public Step run(ProgramContext context) {
        if (context.state(Connected.class).isEmpty()) {
            context.listen(Binding.http(80), Binding.tcp(81));
            Connection connection = toItself(context, 81);
            for (int count = Integer.parseInt(context.process().arguments().get(0)); count > 0; count--) {
                context.sockets().connect(connection);
            }
            context.process().stdout().println("connected");
        }
        return Step.await(Wait.FOREVER, new Connected());
    }

    @Override
    public HttpReply serve(ProgramContext context, int port, HttpCall call) {
        return network.request(toItself(context, port), call);
    }

    private Connection toItself(ProgramContext context, int port) {
        return network.connect(Peer.OUTSIDE, context.sandbox().ip(), port, "TCP");
    }
}
