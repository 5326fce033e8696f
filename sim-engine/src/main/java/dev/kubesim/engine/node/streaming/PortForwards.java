package dev.kubesim.engine.node.streaming;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.node.runtime.ContainerRuntime;
import dev.kubesim.engine.node.runtime.Sandbox;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ports that {@code kubectl port-forward} holds open. A forward is nothing but a running process and its arguments. */
public final class PortForwards {
    /** Where a local port leads: to a port of the Pod, reached as if from inside it. */
    public record Forward(Sandbox sandbox, int port) {}

    @Stored("stream-forward")
    record Holding() {}

    private static final Pattern PAIR = Pattern.compile("(\\d{1,5}):(\\d{1,5})");

    private final ContainerRuntime runtime;
    private final Processes processes;

    public PortForwards(ContainerRuntime runtime, Processes processes) {
        this.runtime = runtime;
        this.processes = processes;
    }

    /** The Pod that the API server's command for a forward leads to. */
    public static String podUidOf(List<String> command) {
        return command.get(2);
    }

    /** What a connection to this port of the userland's localhost reaches. */
    public Optional<Forward> find(String userland, int localPort) {
        for (Processes.Listing process : forwarders(processes, userland)) {
            List<String> command = process.command();
            for (String pair : command.subList(3, command.size())) {
                Matcher ports = PAIR.matcher(pair);
                if (ports.matches() && Integer.parseInt(ports.group(1)) == localPort) {
                    return runtime.sandbox(command.get(2))
                            .filter(Sandbox::isUp)
                            .map(sandbox -> new Forward(sandbox, Integer.parseInt(ports.group(2))));
                }
            }
        }
        return Optional.empty();
    }

    private static List<Processes.Listing> forwarders(Processes processes, String userland) {
        return processes.list(userland).stream()
                .filter(process -> process.command().size() > 3
                        && process.command().subList(0, 2).equals(List.of(ContainerStream.NAME, "forward")))
                .toList();
    }

    /** Runs for as long as the Pod's sandbox does. */
    static Step hold(Context context, ContainerRuntime runtime) {
        if (runtime.sandbox(context.arguments().get(1)).filter(Sandbox::isUp).isEmpty()) {
            context.stderr().println("error: lost connection to pod");
            return Step.exit(1);
        }
        if (context.state(Holding.class).isEmpty()) {
            for (String pair :
                    context.arguments().subList(2, context.arguments().size())) {
                Matcher ports = PAIR.matcher(pair);
                if (!ports.matches() || isTaken(context, ports.group(1))) {
                    context.stderr()
                            .println("error: unable to listen on " + pair + ": "
                                    + (ports.matches() ? "address already in use" : "not LOCAL:REMOTE"));
                    return Step.exit(1);
                }
                for (String address : List.of("127.0.0.1", "[::1]")) {
                    context.stdout()
                            .println("Forwarding from " + address + ":" + ports.group(1) + " -> " + ports.group(2));
                }
            }
        }
        return Step.await(Wait.topic(Kinds.POD.resource()), new Holding());
    }

    private static boolean isTaken(Context context, String localPort) {
        return forwarders(context.processes(), context.userland()).stream()
                .filter(other -> other.id().pid() < context.id().pid())
                .flatMap(other -> other.command().stream().skip(3))
                .anyMatch(pair -> pair.startsWith(localPort + ":"));
    }
}
