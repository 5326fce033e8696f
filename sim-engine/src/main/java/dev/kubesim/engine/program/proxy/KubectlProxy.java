package dev.kubesim.engine.program.proxy;

import dev.kubesim.engine.kubectl.about.ApiRelay;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Stations;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** Holds an {@link ApiRelay}'s port. In a terminal its clients find it by its process. */
public final class KubectlProxy implements ContainerProgram {
    private final Stations stations;

    public KubectlProxy(Stations stations) {
        this.stations = stations;
    }

    @Override
    public List<Class<?>> states() {
        return List.of(ApiRelay.class);
    }

    @Override
    public Step run(ProgramContext context) {
        Context process = context.process();
        ApiRelay relay =
                context.state(ApiRelay.class).orElseThrow(() -> new BadInputException("only kubectl proxy starts it"));
        if (!relay.isListening()) {
            String address = (relay.loopbackOnly() ? "127.0.0.1:" : "[::]:") + relay.port();
            if (stations.isForwarded(context, relay.port())
                    || (process.isInTerminal()
                            ? ApiRelay.inTerminal(process, relay.port()).isPresent()
                            : context.isTaken(relay.port()))) {
                process.stderr().println("error: listen tcp " + address + ": bind: address already in use");
                return Step.exit(1);
            } else if (!process.isInTerminal()) {
                context.listen(new Binding(relay.port(), relay.loopbackOnly(), false));
            }
            context.keep(relay.listening());
            process.stdout().println("Starting to serve on " + address);
        }
        return Step.await(Wait.FOREVER);
    }

    @Override
    public HttpReply answer(ProgramContext context, int port, HttpCall call) {
        return context.state(ApiRelay.class).orElseThrow().pass(call, context.upstreams(), context.process());
    }
}
