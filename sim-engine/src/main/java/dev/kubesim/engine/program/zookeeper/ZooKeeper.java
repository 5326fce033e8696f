package dev.kubesim.engine.program.zookeeper;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.network.Socket;
import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Optional;

/** The {@code java} of the ZooKeeper image, which runs the server or the client by the class that it is given. */
public final class ZooKeeper implements ContainerProgram {
    /** Clients and servers speak HTTP to each other here, in place of ZooKeeper's own protocols. */
    static final String PATH = "/zookeeper";

    /** With the number of words that each takes. */
    static final ImmutableMap<String, Integer> COMMANDS =
            ImmutableMap.of("create", 3, "set", 3, "get", 2, "ls", 2, "delete", 2);

    private static final String SERVER_CLASS = "org.apache.zookeeper.server.quorum.QuorumPeerMain";
    private static final String CLIENT_CLASS = "org.apache.zookeeper.ZooKeeperMain";
    private static final ProgramContext.Use USE = new ProgramContext.Use(3, 90L << 20, 0, 1);
    private static final int TERMINATED = 143;

    @Override
    public List<Class<?>> states() {
        return List.of(Ensemble.class);
    }

    @Override
    public Step run(ProgramContext context) {
        List<String> arguments = context.process().arguments();
        if (arguments.contains(CLIENT_CLASS)) {
            return askServer(context, arguments.subList(arguments.indexOf(CLIENT_CLASS) + 1, arguments.size()));
        } else if (!arguments.contains(SERVER_CLASS)) {
            throw new NotSimulatedException("Java programs other than ZooKeeper's server and client are not simulated");
        }
        Ensemble ensemble =
                context.state(Ensemble.class).orElseGet(() -> start(context, arguments.get(arguments.size() - 1)));
        if (context.process().signals().take().isPresent()) {
            return Step.exit(TERMINATED);
        }
        context.sockets().acceptAll();
        for (Socket client : context.sockets().open()) {
            Optional<String> word = client.readLine();
            if (word.filter("ruok"::equals).isPresent()) {
                log(context, ensemble, "Processing ruok command");
                client.print("imok");
            } else if (word.isPresent()) {
                context.noteNotice("ZooKeeper's protocol and its four-letter words are not simulated, but for ruok");
            }
            if (word.isPresent() || client.isAtEnd()) {
                client.close();
            }
        }
        return Step.await(context.untilSocketEvent());
    }

    private static Ensemble start(ProgramContext context, String configuration) {
        Ensemble ensemble = Ensemble.read(context.process(), configuration);
        context.process().files().write(ensemble.treeFile(), ensemble.stored(context.process()));
        context.listen(Binding.tcp(ensemble.clientPort()), Binding.http(ensemble.quorumPort()));
        context.keep(ensemble);
        context.use(USE);
        context.process().signals().trap(Signal.TERM);
        log(context, ensemble, "binding to port 0.0.0.0/0.0.0.0:" + ensemble.clientPort());
        return ensemble;
    }

    private static void log(ProgramContext context, Ensemble ensemble, String message) {
        context.log(new Template(
                "{{time:yyyy-MM-dd HH:mm:ss,SSS}} [myid:" + ensemble.id() + "] - INFO  - " + message + "\n"));
    }

    @Override
    public HttpReply serve(ProgramContext context, int port, HttpCall call) {
        Ensemble ensemble = context.state(Ensemble.class).orElseThrow();
        if (!call.path().equals(PATH)) {
            return HttpReply.NOT_HTTP;
        } else if (port == ensemble.quorumPort()) {
            if (call.method().equals("PUT")) {
                context.process().files().write(ensemble.treeFile(), call.body());
            }
            return HttpReply.of(200, Headers.NONE, ensemble.stored(context.process()));
        }
        JsonObject asked = JsonText.parse(call.body().text()).asObject();
        return ensemble.agreed(context)
                .map(tree -> {
                    Tree.Outcome outcome = tree.run(
                            asked.string("command"),
                            asked.string("path"),
                            asked.string("data"),
                            context.process().now());
                    ensemble.commit(context, outcome.tree());
                    return HttpReply.text(
                            200,
                            JsonObject.of("output", outcome.output(), "remarks", outcome.remarks())
                                    .toString());
                })
                .orElse(HttpReply.NOT_HTTP);
    }

    private static Step askServer(ProgramContext context, List<String> arguments) {
        boolean namesServer = arguments.size() > 1 && arguments.get(0).equals("-server");
        String server = namesServer ? arguments.get(1) : "localhost:2181";
        List<String> words = arguments.subList(namesServer ? 2 : 0, arguments.size());
        if (words.size() < 2
                || words.size() != COMMANDS.getOrDefault(words.get(0), 0)
                || !words.get(1).startsWith("/")) {
            throw new NotSimulatedException(
                    "zkCli.sh is not simulated, but for one of: create PATH DATA, set PATH DATA, get PATH, ls PATH, delete PATH");
        }
        Context process = context.process();
        process.stdout().println("Connecting to " + server);
        Bytes request = Bytes.utf8(JsonObject.of(
                        "command", words.get(0), "path", words.get(1), "data", words.size() > 2 ? words.get(2) : "")
                .toString());
        Optional<Bytes> answer =
                Ensemble.ask(context, server.contains(":") ? server : server + ":2181", "POST", request);
        if (answer.isEmpty()) {
            process.stderr()
                    .println(
                            "Exception in thread \"main\" org.apache.zookeeper.KeeperException$ConnectionLossException: KeeperErrorCode = ConnectionLoss for "
                                    + words.get(1));
            return Step.exit(1);
        }
        JsonObject printed = JsonText.parse(answer.get().text()).asObject();
        process.stdout()
                .print("\nWATCHER::\n\nWatchedEvent state:SyncConnected type:None path:null\n"
                        + printed.string("output"));
        process.stderr().print(printed.string("remarks"));
        return Step.exit(0);
    }
}
