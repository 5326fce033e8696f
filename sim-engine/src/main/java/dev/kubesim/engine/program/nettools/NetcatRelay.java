package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;

/**
 * An nc that is connected. As in BusyBox's nc_bloaty.c, it passes on the end of its input, and runs until both sides have
 * ended, or with -w until its input has and the peer has been silent for twice that time.
 */
@Stored("nc-relay")
record NetcatRelay(long socket, long giveUpMillis) {
    static NetcatRelay of(Socket socket) {
        return new NetcatRelay(socket.id(), Long.MAX_VALUE);
    }

    Step run(ProgramContext context, Options options) {
        Context process = context.process();
        Socket peer = context.sockets().get(socket);
        Bytes received = peer.read();
        process.stdout().write(received);
        Bytes input = peer.isFull() ? Bytes.EMPTY : process.stdin().read(Socket.WINDOW_BYTES);
        boolean isUnheard = !input.isEmpty() && !peer.isWritable();
        peer.write(input);
        if (peer.failure().isPresent()) {
            throw new BadInputException(peer.failure().get());
        } else if (isUnheard) {
            return Step.exit(0);
        } else if (!process.stdin().isAtEnd()) {
            return Step.await(context.untilSocketEvent().or(peer.isFull() ? Wait.FOREVER : Wait.input()), this);
        }
        peer.finish();
        long patience = Station.millis(options, "w", Station.FOR_EVER);
        boolean startsAnew = patience != Station.FOR_EVER && (giveUpMillis == Long.MAX_VALUE || !received.isEmpty());
        long deadline = startsAnew ? process.now() + 2 * patience : giveUpMillis;
        return peer.isAtEnd() || process.now() >= deadline
                ? Step.exit(0)
                : Step.await(context.untilSocketEvent().or(Wait.until(deadline)), new NetcatRelay(socket, deadline));
    }
}
