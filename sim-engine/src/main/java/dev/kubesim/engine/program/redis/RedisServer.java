package dev.kubesim.engine.program.redis;

import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Stations;
import dev.kubesim.engine.program.database.Adopted;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;

/** redis-server. Its data is its state, so only what it has saved outlives it. */
public record RedisServer(Stations stations) implements ContainerProgram {
    public static final String NAME = "redis-server";

    private static final long START_MILLIS = 100;
    private static final long STOP_MILLIS = 100;
    private static final long IDLE_BYTES = 8 << 20;

    @Override
    public List<Class<?>> states() {
        return List.of(Server.class, Adopted.class);
    }

    @Override
    public Step run(ProgramContext context) {
        return Failure.reporting(context.process(), () -> {
            Object state = context.state(Object.class).orElse(null);
            if (state instanceof Adopted adopted) {
                return carryOn(adopt(context, adopted));
            }
            return state instanceof Server server ? carryOn(new Instance(context, server)) : start(context);
        });
    }

    @Override
    public HttpReply answer(ProgramContext context, int port, HttpCall call) {
        return RedisCalls.answer(context, call, Commands::foresee);
    }

    @Override
    public HttpReply serve(ProgramContext context, int port, HttpCall call) {
        HttpReply reply = RedisCalls.answer(context, call, Commands::run);
        context.state(Object.class).ifPresent(context::keep);
        return reply;
    }

    private Step start(ProgramContext context) {
        Context process = context.process();
        String first = process.arguments().stream().findFirst().orElse("");
        if (first.equals("-v") || first.equals("--version")) {
            process.stdout()
                    .println("Redis server v=" + Release.of(context) + " sha=00000000:0 malloc=jemalloc-5.3.0 bits=64");
            return Step.exit(0);
        } else if (first.matches("-h|--(help|test-memory|check-system)")) {
            throw new NotSimulatedException(first + " is not simulated");
        }
        Instance instance = new Instance(context, new Server());
        new ConfigurationReader(instance).read();
        if (instance.configuration().isOn("daemonize")) {
            int nowhere = process.descriptors().openForWriting("/dev/null", true);
            process.children()
                    .spawn(Launch.of(NAME)
                            .running(NAME)
                            .withState(instance.server())
                            .withDescriptor(1, nowhere)
                            .withDescriptor(2, nowhere));
            return Step.exit(0);
        }
        return carryOn(instance);
    }

    private static Instance adopt(ProgramContext context, Adopted adopted) {
        Instance instance = new Instance(context, new Server());
        try {
            new ConfigurationReader(instance).read();
        } catch (Failure | NotSimulatedException e) {
            // It is running, with as much of its configuration as it can read.
        }
        instance.configuration().set("port", Integer.toString(adopted.port()));
        begin(instance, adopted.readyAtMillis());
        if (adopted.readyAtMillis() <= instance.now()) {
            open(instance);
        }
        return instance;
    }

    private static void listen(Instance instance) {
        Configuration configuration = instance.configuration();
        Context process = instance.process();
        int port = configuration.port();
        instance.log('C', "* oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo");
        instance.log(
                'C',
                "* Redis version=" + Release.of(instance.context()) + ", bits=64, commit=00000000, modified=0, pid="
                        + process.id().pid() + ", just started");
        instance.log(
                'C',
                process.arguments().isEmpty() && !configuration.isOn("daemonize")
                        ? "# Warning: no config file specified, using the default config. In order to specify a config file use redis-server /path/to/redis.conf"
                        : "* Configuration loaded");
        instance.log("* monotonic clock: POSIX clock_gettime");
        instance.log("* Running mode=standalone, port=" + port + ".");
        if (port == 0) {
            instance.log("# Configured to not listen anywhere, exiting.");
            throw new Failure("");
        }
        String address = configuration.firstAddress();
        boolean isOwn = address.matches("-.*|\\*|0\\.0\\.0\\.0|::\\*?|\\D.*")
                || Ports.isLoopback(address)
                || address.equals(instance.context().sandbox().ip());
        String problem = instance.context().isTaken(port)
                ? "Address already in use"
                : !process.privileges().mayBind(port)
                        ? "Permission denied"
                        : isOwn ? "" : "Cannot assign requested address";
        if (!problem.isEmpty()) {
            instance.log("# Warning: Could not create server TCP listening socket " + address + ":" + port + ": bind: "
                    + problem);
            instance.log("# Failed listening on port " + port + " (tcp), aborting.");
            throw new Failure("");
        }
        instance.log("* Server initialized");
        new Persistence(instance).load();
        begin(instance, instance.now() + START_MILLIS);
    }

    private static void begin(Instance instance, long readyAtMillis) {
        Server server = instance.server();
        server.stage = Server.Stage.STARTING;
        server.stageEndMillis = readyAtMillis;
        server.savedAtMillis = instance.now();
        server.master = instance.configuration().get("replicaof").isEmpty() ? null : new MasterLink();
        instance.applyListening();
        instance.context().setAccepting(false);
        instance.process().signals().trap(Signal.TERM);
        instance.process().signals().trap(Signal.INT);
        instance.process().signals().ignore(Signal.HUP);
    }

    private static void open(Instance instance) {
        instance.server().stage = Server.Stage.SERVING;
        instance.context().setAccepting(true);
    }

    private Step carryOn(Instance instance) {
        Server server = instance.server();
        if (server.stage == Server.Stage.CONFIGURED) {
            listen(instance);
        }
        instance.process()
                .signals()
                .take()
                .filter(signal -> server.stage != Server.Stage.STOPPING)
                .ifPresent(signal -> stop(instance, signal));
        if (server.stage == Server.Stage.STARTING && instance.now() >= server.stageEndMillis) {
            open(instance);
            instance.log("* Ready to accept connections tcp");
        }
        Wait wait = server.stage == Server.Stage.SERVING ? work(instance) : Wait.until(server.stageEndMillis);
        if (server.stage == Server.Stage.STOPPING && instance.now() >= server.stageEndMillis) {
            instance.log("# Redis is now ready to exit, bye bye...");
            return Step.exit(0);
        }
        claimMemory(instance);
        return Step.await(wait, server);
    }

    private Wait work(Instance instance) {
        Wait wait = new Connections(instance).serve();
        MasterLink master = instance.server().master;
        if (master != null) {
            wait = wait.or(master.advance(instance, stations.of(instance.context())));
        }
        Persistence persistence = new Persistence(instance);
        persistence.passOnWrites();
        return instance.server().stage == Server.Stage.SERVING
                ? wait.or(Wait.until(persistence.followSavePoints()))
                : wait;
    }

    private static void stop(Instance instance, Signal signal) {
        if (instance.configuration().get("logfile").isEmpty()) {
            instance.process()
                    .stdout()
                    .println(instance.process().id().pid() + ":signal-handler (" + instance.now() / 1000
                            + ") Received SIG" + signal + " scheduling shutdown...");
        }
        if (new Persistence(instance)
                .prepareToExit(!instance.configuration().get("save").isEmpty())) {
            instance.server().stage = Server.Stage.STOPPING;
            instance.server().stageEndMillis = instance.now() + STOP_MILLIS;
            instance.context().setAccepting(false);
        } else {
            instance.log("# Errors trying to shut down the server. Check the logs for more information.");
        }
    }

    /** In whole mebibytes, so that most writes change nothing. */
    private static void claimMemory(Instance instance) {
        Server server = instance.server();
        if (server.keyspace.unweighedBytes > (1 << 20) + server.keyspace.weighedBytes / 4) {
            instance.weigh();
        }
        long bytes = IDLE_BYTES + (server.keyspace.weighedBytes >> 20 << 20);
        if (bytes != server.claimedBytes) {
            server.claimedBytes = bytes;
            instance.context().use(new ProgramContext.Use(3, bytes, 0, 1));
        }
    }
}
