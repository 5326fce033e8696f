package dev.kubesim.engine.program.sqlnet;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Adopted;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.sql.Catalog;
import dev.kubesim.engine.program.sql.Complaint;
import dev.kubesim.engine.program.sql.Dialect;
import dev.kubesim.engine.program.sql.Execution;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;

/** The life of a SQL server: it reads its setup, locks its folder, listens, and stops. A subclass has the real one's rules and words. */
public abstract class SqlServer implements ContainerProgram {
    /** The server that an entrypoint runs its scripts on starts and stops in this time. */
    private static final long QUICK_MILLIS = 100;

    private static final long LOCK_RETRY_MILLIS = 1000;

    /** What it takes. The start is counted from that of its process, so it includes the entrypoint's time. */
    public record Needs(long startMillis, long stopMillis, long cpuMillis, long memoryBytes) {}

    /** The moments of its life that it logs. */
    public enum Moment {
        STARTING,
        READY,
        STOPPING,
        STOPPED
    }

    public abstract Dialect dialect();

    protected abstract Needs needs();

    /**
     * Empty if the arguments only asked for something that it has printed.
     *
     * @throws Failure if it would not start
     */
    protected abstract Optional<Setup> configure(ProgramContext context);

    /** For a server that was running before it had data: makes its folder, and gives a setup whatever is wrong. */
    protected abstract Setup adopt(ProgramContext context, int port);

    /** Another server has the folder. Returns whether to go on all the same, rather than to try again. */
    protected abstract boolean meetLock(ProgramContext context, Setup setup, long waitedMillis);

    protected abstract Failure cannotListen(ProgramContext context, Setup setup, String reason, boolean onSocket);

    /**
     * Returns false if the client must first give a password.
     *
     * @param ip "" for a client on the socket
     * @throws SqlError if it is refused
     */
    protected abstract boolean logIn(Execution execution, Setup setup, Message.Login login, String ip);

    protected abstract void log(ProgramContext context, Setup setup, Moment moment);

    /** @param statement "" for a login */
    protected void logError(ProgramContext context, Complaint complaint, String statement) {}

    /** What it says to a client of another protocol, before it hangs up. */
    protected abstract String meetStranger(ProgramContext context);

    protected Setup reload(ProgramContext context, Setup setup) {
        return setup;
    }

    @Override
    public final List<Class<?>> states() {
        return List.of(ServerState.class, Adopted.class, Catalog.class);
    }

    @Override
    public final Step run(ProgramContext context) {
        return Failure.reporting(context.process(), () -> {
            Object state = context.state(Object.class).orElse(null);
            if (state instanceof ServerState running) {
                return carryOn(context, running);
            } else if (state instanceof Adopted adopted) {
                ServerState server = begin(context, adopt(context, adopted.port()));
                listen(context, server, adopted.readyAtMillis(), false);
                if (adopted.readyAtMillis() <= context.process().now()) {
                    open(context, server);
                }
                return carryOn(context, server);
            }
            return configure(context)
                    .map(setup -> {
                        log(context, setup, Moment.STARTING);
                        return carryOn(context, begin(context, setup));
                    })
                    .orElse(Step.exit(0));
        });
    }

    @Override
    public final boolean hasOwnProtocol() {
        return true;
    }

    @Override
    public final HttpReply answer(ProgramContext context, int port, HttpCall call) {
        return SqlCalls.answer(this, context, call, false);
    }

    @Override
    public final HttpReply serve(ProgramContext context, int port, HttpCall call) {
        return SqlCalls.answer(this, context, call, true);
    }

    private ServerState begin(ProgramContext context, Setup setup) {
        ServerState server = new ServerState();
        server.setup = setup;
        List.of(Signal.TERM, Signal.INT, Signal.QUIT, Signal.HUP)
                .forEach(context.process().signals()::trap);
        context.use(new ProgramContext.Use(needs().cpuMillis(), needs().memoryBytes(), 0, 1));
        return server;
    }

    private Step carryOn(ProgramContext context, ServerState server) {
        Context process = context.process();
        long now = process.now();
        Optional<Signal> signal = process.signals().take();
        if (signal.filter(Signal.HUP::equals).isPresent()) {
            server.setup = reload(context, server.setup);
        } else if (signal.isPresent()) {
            stop(context, server);
        }
        if (server.stage == ServerState.Stage.WAITING_FOR_LOCK) {
            if (isLocked(process, server.setup) && !meetLock(context, server.setup, now - process.startMillis())) {
                return Step.await(Wait.until(now + LOCK_RETRY_MILLIS), server);
            }
            listen(
                    context,
                    server,
                    Math.max(now + QUICK_MILLIS, isQuick(server) ? 0 : process.startMillis() + needs().startMillis()),
                    true);
        }
        if (server.stage == ServerState.Stage.STARTING && now >= server.stageEndMillis) {
            open(context, server);
            log(context, server.setup, Moment.READY);
        }
        if (server.stage == ServerState.Stage.SERVING && new Sessions(this, context, server).serve()) {
            stop(context, server);
        }
        if (server.stage == ServerState.Stage.STOPPING && now >= server.stageEndMillis) {
            log(context, server.setup, Moment.STOPPED);
            return Step.exit(0);
        }
        Wait more = context.untilSocketEvent().or(process.shouldYield() ? Wait.until(0) : Wait.FOREVER);
        return Step.await(server.stage == ServerState.Stage.SERVING ? more : Wait.until(server.stageEndMillis), server);
    }

    private void listen(ProgramContext context, ServerState server, long readyAtMillis, boolean mayFail) {
        Context process = context.process();
        Setup setup = server.setup;
        if (mayFail && (context.isTaken(setup.port()) || !process.privileges().mayBind(setup.port()))) {
            throw cannotListen(
                    context,
                    setup,
                    context.isTaken(setup.port()) ? "Address already in use" : "Permission denied",
                    false);
        }
        try {
            process.files().write(setup.socket(), Bytes.utf8(Integer.toString(setup.port())));
            process.files().write(lockFile(setup), Bytes.utf8(process.id().pid() + "\n" + process.userland()));
        } catch (FileException e) {
            if (mayFail) {
                throw cannotListen(context, setup, e.reason().text(), true);
            }
        }
        context.listen(new Binding(setup.port(), setup.reach() != Setup.Reach.NETWORK, true));
        context.setAccepting(false);
        server.stage = ServerState.Stage.STARTING;
        server.stageEndMillis = readyAtMillis;
    }

    private static void open(ProgramContext context, ServerState server) {
        server.stage = ServerState.Stage.SERVING;
        context.setAccepting(true);
    }

    private void stop(ProgramContext context, ServerState server) {
        if (server.stage == ServerState.Stage.STOPPING) {
            return;
        }
        log(context, server.setup, Moment.STOPPING);
        try {
            if (server.stage != ServerState.Stage.WAITING_FOR_LOCK) {
                context.process().files().delete(server.setup.socket());
                context.process().files().delete(lockFile(server.setup));
            }
        } catch (FileException e) {
            // Someone else has removed it.
        }
        context.sockets().closeAll();
        context.setAccepting(false);
        server.clients.clear();
        server.stage = ServerState.Stage.STOPPING;
        server.stageEndMillis = context.process().now() + (isQuick(server) ? QUICK_MILLIS : needs().stopMillis());
    }

    private boolean isLocked(Context process, Setup setup) {
        List<String> holder = process.files().linesOf(lockFile(setup));
        Integer pid = holder.size() == 2 ? Ints.tryParse(holder.get(0)) : null;
        return pid != null
                && !new ProcessId(holder.get(1), pid).equals(process.id())
                && process.processes().isRunning(new ProcessId(holder.get(1), pid));
    }

    private String lockFile(Setup setup) {
        return setup.folder() + (dialect().isPostgres() ? "/postmaster.pid" : "/ibtmp1");
    }

    private static boolean isQuick(ServerState server) {
        return server.setup.reach() == Setup.Reach.SOCKET;
    }
}
