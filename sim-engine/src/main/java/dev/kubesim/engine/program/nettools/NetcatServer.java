package dev.kubesim.engine.program.nettools;

import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Descriptors;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.LaunchException;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/** BusyBox's {@code nc -e}, which gives a connection to a program of its own. With -lk it does so for one client after another. */
@Stored("nc-exec")
record NetcatServer(List<Session> sessions) {
    static final String NOTICE = "the answer of nc -e to an HTTP probe, a proxy or steady traffic is not simulated";
    static final HttpReply UNKNOWN_ANSWER = HttpReply.text(501, Notices.PREFIX + NOTICE + "\n");

    /** Further clients wait to be accepted. */
    private static final int MAX_SESSIONS = 32;

    /** A process can wait for one descriptor, so it looks at the others this often. */
    private static final long POLL_MILLIS = 200;

    /** @param output the descriptor from which what the program prints is read */
    record Session(long socket, ProcessId child, int output) {}

    static NetcatServer joining(Context process, NetcatOptions options, Socket peer) {
        return new NetcatServer(List.of(start(process, options, peer)));
    }

    private static Session start(Context process, NetcatOptions options, Socket peer) {
        Descriptors.Ends pipe = process.descriptors().openPipe();
        try {
            return new Session(
                    peer.id(),
                    process.children()
                            .spawn(Launch.of(options.command()).withOpenInput().withDescriptor(1, pipe.writer())),
                    pipe.reader());
        } catch (LaunchException e) {
            throw new BadInputException(
                    "can't execute '" + options.command().get(0) + "': No such file or directory", e);
        } finally {
            process.descriptors().close(pipe.writer());
        }
    }

    Step run(ProgramContext context, NetcatOptions options) {
        Context process = context.process();
        boolean goesOn = options.has("l") && options.has("k");
        List<Session> open = new ArrayList<>(sessions);
        while (open.size() < (goesOn ? MAX_SESSIONS : 1)) {
            Socket client = context.sockets().accept().orElse(null);
            if (client == null) {
                break;
            } else if (!goesOn) {
                context.listen();
            }
            NetcatListener.announce(context, options, client);
            open.add(start(process, options, client));
        }
        if (open.removeIf(session -> !pump(context, session))) {
            return goesOn ? Step.proceed(new NetcatServer(open)) : Step.exit(0);
        }
        Wait wait = context.untilSocketEvent().or(Wait.children(Lists.transform(open, Session::child)));
        if (!open.isEmpty()
                && !context.sockets().get(open.get(0).socket()).isFull()
                && !process.descriptors().input(open.get(0).output()).isAtEnd()) {
            wait = wait.or(Wait.input(open.get(0).output(), Wait.Need.SOME));
        }
        return Step.await(
                open.size() > 1 ? wait.or(Wait.until(process.now() + POLL_MILLIS)) : wait, new NetcatServer(open));
    }

    /** Returns whether it goes on. */
    private static boolean pump(ProgramContext context, Session session) {
        Context process = context.process();
        Socket peer = context.sockets().get(session.socket());
        Bytes received = peer.read();
        if (process.children().isRunning(session.child())) {
            process.processes().writeInput(session.child(), received);
            if (peer.isAtEnd()) {
                process.processes().closeInput(session.child());
            }
        }
        boolean hasEnded = !process.children().isRunning(session.child());
        Bytes printed = peer.isFull() && !hasEnded
                ? Bytes.EMPTY
                : process.descriptors().input(session.output()).read();
        boolean isUnheard = !printed.isEmpty() && !peer.isWritable();
        peer.write(printed);
        if (hasEnded || isUnheard) {
            peer.close();
            process.descriptors().close(session.output());
            process.children().disown(session.child());
        }
        return !hasEnded && !isUnheard;
    }
}
