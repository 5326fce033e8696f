package dev.kubesim.engine.program.postgres;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.PidNamespace;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Optional;

/** pg_ctl's stop, reload and status, which hooks and probes use. */
public final class PgCtl implements ContainerProgram {
    private static final String OPTIONS =
            "D|pgdata= m|mode= t|timeout= w|wait W|no-wait s|silent l|log= o|options= c|core-files p=";
    private static final long POLL_MILLIS = 100;
    private static final int NOT_RUNNING = 3;
    private static final int STATUS_UNKNOWN = 4;

    @Stored("pg_ctl")
    private record Waiting(ProcessId server, long deadlineMillis, boolean isSilent) {}

    @Override
    public Step run(ProgramContext context) {
        Context process = context.process();
        return Failure.reporting(
                process,
                () -> context.state(Waiting.class)
                        .map(waiting -> awaitEnd(process, waiting))
                        .orElseGet(() -> Libpq.showsVersion(context) ? Step.exit(0) : begin(process)));
    }

    private static Step begin(Context process) {
        if (process.user().isRoot()) {
            throw new Failure("""
                    pg_ctl: cannot be run as root
                    Please log in (using, e.g., "su") as the (unprivileged) user that will
                    own the server process.""");
        }
        Options options = parse(process);
        Signal stopSignal = stopSignal(options.value("m").orElse("fast"));
        String verb = verb(options.operands());
        String folder = folder(process, options, verb.equals("status") ? STATUS_UNKNOWN : 1);
        Optional<ProcessId> server = serverOf(process, folder);
        if (verb.equals("status")) {
            return status(process, server.filter(process.processes()::isRunning));
        }
        ProcessId id = server.orElseThrow(() ->
                new Failure("pg_ctl: PID file \"" + folder + "/postmaster.pid\" does not exist\nIs server running?"));
        PidNamespace.Delivery delivery =
                process.namespace().signal(id.pid(), verb.equals("stop") ? stopSignal : Signal.HUP);
        if (delivery != PidNamespace.Delivery.SENT) {
            throw new Failure("pg_ctl: could not send " + verb + " signal (PID: " + id.pid() + "): " + delivery.text());
        } else if (verb.equals("reload") || options.has("W")) {
            say(process, options.has("s"), verb.equals("reload") ? "server signaled\n" : "server shutting down\n");
            return Step.exit(0);
        }
        say(process, options.has("s"), "waiting for server to shut down....");
        return awaitEnd(process, new Waiting(id, process.now() + 1000L * options.count("t", 60), options.has("s")));
    }

    private static Options parse(Context process) {
        try {
            return new Options(OPTIONS, process.arguments());
        } catch (Options.UsageException e) {
            throw misuse(requireNonNull(e.getMessage()));
        }
    }

    private static Signal stopSignal(String mode) {
        return switch (mode) {
            case "s", "smart" -> Signal.TERM;
            case "f", "fast" -> Signal.INT;
            case "i", "immediate" -> Signal.QUIT;
            default -> throw misuse("unrecognized shutdown mode \"" + mode + "\"");
        };
    }

    private static String verb(List<String> operands) {
        if (operands.isEmpty()) {
            throw misuse("no operation specified");
        }
        String verb = operands.get(0);
        if (verb.matches("init|initdb|start|restart|promote|logrotate|kill")) {
            throw new NotSimulatedException(verb + " is not simulated; stop, reload and status are");
        } else if (!verb.matches("stop|reload|status")) {
            throw misuse("unrecognized operation mode \"" + verb + "\"");
        } else if (operands.size() > 1) {
            throw misuse("too many command-line arguments (first is \"" + operands.get(1) + "\")");
        }
        return verb;
    }

    private static String folder(Context process, Options options, int exitCode) {
        String folder = options.value("D")
                .or(() -> Optional.ofNullable(process.environment().get("PGDATA")))
                .orElseThrow(() -> misuse("no database directory specified and environment variable PGDATA unset"));
        if (!process.files().exists(folder)) {
            throw new Failure("pg_ctl: directory \"" + folder + "\" does not exist", exitCode);
        } else if (!process.files().exists(folder + "/PG_VERSION")) {
            throw new Failure("pg_ctl: directory \"" + folder + "\" is not a database cluster directory", exitCode);
        }
        return folder;
    }

    /** As with the real file, the number is taken for a process of this container. */
    private static Optional<ProcessId> serverOf(Context process, String folder) {
        return process.files().linesOf(folder + "/postmaster.pid").stream()
                .findFirst()
                .map(Ints::tryParse)
                .map(pid -> new ProcessId(process.userland(), pid));
    }

    private static Step status(Context process, Optional<ProcessId> server) {
        process.stdout()
                .println(server.map(id -> "pg_ctl: server is running (PID: " + id.pid() + ")")
                        .orElse("pg_ctl: no server running"));
        return Step.exit(server.isPresent() ? 0 : NOT_RUNNING);
    }

    private static Step awaitEnd(Context process, Waiting waiting) {
        if (!process.processes().isRunning(waiting.server())) {
            say(process, waiting.isSilent(), " done\nserver stopped\n");
            return Step.exit(0);
        } else if (process.now() >= waiting.deadlineMillis()) {
            say(process, waiting.isSilent(), " failed\n");
            throw new Failure("pg_ctl: server does not shut down");
        }
        return Step.await(Wait.until(process.now() + POLL_MILLIS), waiting);
    }

    private static void say(Context process, boolean isSilent, String text) {
        if (!isSilent) {
            process.stdout().print(text);
        }
    }

    private static Failure misuse(String message) {
        return new Failure("pg_ctl: " + message + "\nTry \"pg_ctl --help\" for more information.");
    }
}
