package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;

/**
 * An nc that is connected. It runs until both sides have ended, or with -w until both have been silent for that time, which
 * BusyBox's waits twice. Only BusyBox's passes on the end of its input unasked.
 */
@Stored("nc-relay")
record NetcatRelay(long socket, long giveUpMillis) {
    static NetcatRelay of(Socket socket) {
        return new NetcatRelay(socket.id(), Long.MAX_VALUE);
    }

    Step run(ProgramContext context, NetcatOptions options) {
        Context process = context.process();
        Socket peer = context.sockets().get(socket);
        Bytes received = peer.read();
        process.stdout().write(received);
        Bytes input = peer.isFull() || options.has("d")
                ? Bytes.EMPTY
                : process.stdin().read(Socket.WINDOW_BYTES);
        boolean isUnheard = !input.isEmpty() && !peer.isWritable();
        peer.write(input);
        if (peer.failure().isPresent()) {
            throw new BadInputException(peer.failure().get());
        }
        boolean hasEnded = options.has("d") || process.stdin().isAtEnd();
        if (hasEnded && options.passesEnd()) {
            peer.finish();
        }
        long patience = hasEnded && options.has("q") && !options.isBusyBox()
                ? 1000L * options.all().count("q", 0)
                : options.patienceMillis() * (options.isBusyBox() ? 2 : 1);
        boolean startsAnew = patience < Station.FOR_EVER
                && (giveUpMillis == Long.MAX_VALUE || !received.isEmpty() || !input.isEmpty());
        long deadline = startsAnew ? process.now() + patience : giveUpMillis;
        boolean isOver = peer.isAtEnd() && (hasEnded || (options.has("l") && !options.isBusyBox()));
        if (isUnheard || isOver || process.now() >= deadline) {
            peer.close();
            return NetcatListener.goesOn(options)
                    ? Step.proceed(new NetcatListener(Bytes.EMPTY, Bytes.EMPTY))
                    : Step.exit(0);
        }
        return Step.await(
                context.untilSocketEvent()
                        .or(Wait.until(deadline))
                        .or(hasEnded || peer.isFull() ? Wait.FOREVER : Wait.input()),
                new NetcatRelay(socket, deadline));
    }
}
