package dev.kubesim.engine.program;

import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.Bytes;

/**
 * Answers a request with what it held, on port 80 by way of the runtime and on port 81 from its own socket. To a client of
 * port 82 it writes without heeding whether there is room.
 */
final class Mirror implements ContainerProgram {
    private static final Bytes MEBIBYTE = Bytes.copyOf(new byte[1 << 20]);

    @Override
    public Step run(ProgramContext context) {
        context.listen(Binding.http(80), Binding.tcp(81), Binding.tcp(82));
        for (Socket client : context.sockets().acceptAll()) {
            for (int written = 0;
                    client.port() == 82
                            && written
                                    < Integer.parseInt(
                                            context.process().arguments().get(0));
                    written++) {
                client.write(MEBIBYTE);
            }
        }
        for (Socket client : context.sockets().open()) {
            client.readRequest()
                    .ifPresent(call ->
                            client.write(serve(context, client.port(), call).toBytes(call)));
            if (client.isAtEnd()) {
                client.close();
            }
        }
        return Step.await(context.untilSocketEvent());
    }

    @Override
    public HttpReply answer(ProgramContext context, int port, HttpCall call) {
        Headers headers = Headers.of("X-Asked", call.method() + " " + call.path() + " " + call.header("x-token"))
                .plus("Set-Cookie", "a=1")
                .plus("Set-Cookie", "b=2");
        return HttpReply.of(201, headers, call.body());
    }

    @Override
    public HttpReply serve(ProgramContext context, int port, HttpCall call) {
        if (call.method().equals("PUT")) {
            context.process().files().write(call.path(), call.body());
        }
        context.process().stdout().println(call.path() + " " + call.header("X-Token"));
        return answer(context, port, call);
    }
}
