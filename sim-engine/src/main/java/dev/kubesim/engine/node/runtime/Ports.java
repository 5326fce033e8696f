package dev.kubesim.engine.node.runtime;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.node.image.Behavior;
import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.shell.process.ProcessId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What listens in a sandbox, and what it answers. A Pod's containers share their ports. */
public final class Ports {
    private static final Pattern STATUS_LINE = Pattern.compile("HTTP/\\d(?:\\.\\d)? (\\d{3})");
    private static final Pattern END_OF_HEADERS = Pattern.compile("\r?\n\r?\n");

    /** The network's verdict on a connection from a Pod. */
    @FunctionalInterface
    public interface Dialer {
        /** Why it would fail, in the C library's words; empty if it would succeed. It changes nothing. */
        Optional<String> whyUnreachable(Sandbox from, String host, int port);
    }

    /** A port that is open, and to whom it belongs. */
    public record OpenPort(String container, int port, boolean loopbackOnly) {}

    private record Server(TaskView view, Behavior.Port port) {}

    private final Inventory inventory;
    private final Accounting accounting;
    private Dialer dialer = (from, host, port) -> Optional.of("Network is unreachable");

    Ports(Inventory inventory, Accounting accounting) {
        this.inventory = inventory;
        this.accounting = accounting;
    }

    public void dialWith(Dialer network) {
        dialer = network;
    }

    public static boolean isLoopback(String host) {
        return host.equals("localhost") || host.startsWith("127.") || host.equals("::1");
    }

    /** What the TCP port speaks; empty if it is closed. */
    public Optional<Behavior.Protocol> protocolAt(Sandbox sandbox, int port, boolean fromLoopback) {
        return server(sandbox, port, fromLoopback)
                .map(server -> server.port().protocol())
                .or(() -> runListeningPlainly(sandbox, port).map(run -> Behavior.Protocol.TCP));
    }

    /** A port of -1 stands for all. */
    public List<OpenPort> openPorts(Sandbox sandbox) {
        List<OpenPort> open = new ArrayList<>();
        for (ContainerRun run : sandbox.running()) {
            run.tasks.stream()
                    .filter(task -> task.stage == Task.Stage.LISTENING)
                    .flatMap(task -> task.bindings.stream())
                    .filter(binding -> binding.port() != 0)
                    .forEach(binding -> open.add(new OpenPort(run.name, binding.port(), binding.loopbackOnly())));
            run.plainListeners.forEach(listener -> open.add(new OpenPort(run.name, listener.port(), false)));
        }
        return open;
    }

    /** The answer that a request would get; empty if the port is closed or does not speak HTTP. It changes nothing. */
    public Optional<Reply> peek(Sandbox sandbox, int port, Call call) {
        return httpServer(sandbox, port, call)
                .map(server -> answer(server, call, server.view().task().cpuMillisPerRequest))
                .or(() -> runListeningPlainly(sandbox, port)
                        .flatMap(run ->
                                parse(plainListener(run, port).orElseThrow().response())));
    }

    /** As {@link #peek}, but the request costs CPU and is logged. */
    public Optional<Reply> serve(Sandbox sandbox, int port, Call call) {
        Optional<Reply> reply = peek(sandbox, port, call);
        httpServer(sandbox, port, call)
                .ifPresent(server ->
                        accounting.charge(server.view().run(), server.view().task().cpuMillisPerRequest));
        reply.ifPresent(sent -> noteRequest(sandbox, port, call, sent));
        return reply;
    }

    /** As {@link #serve}, for the kubelet, whose requests cost next to nothing. */
    public Optional<Reply> probe(Sandbox sandbox, int port, Call call) {
        Optional<Reply> reply = httpServer(sandbox, port, call)
                .map(server -> answer(server, call, 0))
                .or(() -> peek(sandbox, port, call));
        reply.ifPresent(sent -> noteRequest(sandbox, port, call, sent));
        return reply;
    }

    public void setLoad(Sandbox sandbox, int port, double requestsPerSecond) {
        accounting.setLoad(sandbox, port, requestsPerSecond);
    }

    /** Logs this request once a period, as if it were made, until {@link #stopLogging}. */
    public void logRepeatedly(Sandbox sandbox, int port, Call call, String key, long fromMillis, long periodMillis) {
        httpServer(sandbox, port, call)
                .filter(server -> !server.port().accessLog().isEmpty())
                .ifPresent(server -> {
                    String line = Routes.accessLine(server.view(), server.port(), call, answer(server, call, 0));
                    server.view().run().log.repeat(key, line, fromMillis, periodMillis);
                });
    }

    public void stopLogging(Sandbox sandbox, String key) {
        sandbox.running().forEach(run -> inventory.logs.stopRepeating(run.log, key::equals));
    }

    /**
     * Opens a port for a utility such as {@code nc -l}, which is woken on {@link #topicOf} by each request. It must call
     * {@link #close} however it ends.
     *
     * @param response what it sends to each client; an HTTP client needs a status line
     * @return false if the port is taken, or the process is in no container
     */
    public boolean open(ProcessId process, int port, String response) {
        ContainerRun run = inventory.running(process.userland()).orElse(null);
        if (run == null || isTaken(inventory.sandboxOf(run), port)) {
            return false;
        }
        replacePlainListener(run, process.pid(), new PlainListener(process.pid(), port, response, null));
        inventory.tell(listener -> listener.onAnswersChange(run.podUid));
        return true;
    }

    public static String topicOf(ProcessId process) {
        return "port:" + process.userland() + ":" + process.pid();
    }

    /** The request that has come to the process's port since it last asked. */
    public Optional<String> takeRequest(ProcessId process) {
        ContainerRun run = inventory.running(process.userland()).orElse(null);
        for (PlainListener listener : run == null ? List.<PlainListener>of() : run.plainListeners) {
            if (run != null && listener.pid() == process.pid() && listener.request() != null) {
                replacePlainListener(
                        run,
                        listener.pid(),
                        new PlainListener(listener.pid(), listener.port(), listener.response(), null));
                return Optional.of(listener.request());
            }
        }
        return Optional.empty();
    }

    public void close(ProcessId process) {
        inventory
                .running(process.userland())
                .filter(run -> run.plainListeners.stream().anyMatch(listener -> listener.pid() == process.pid()))
                .ifPresent(run -> {
                    replacePlainListener(run, process.pid(), null);
                    inventory.tell(listener -> listener.onAnswersChange(run.podUid));
                });
    }

    boolean isTaken(Sandbox sandbox, int port) {
        return runListeningPlainly(sandbox, port).isPresent()
                || sandbox.running().stream()
                        .flatMap(run -> run.tasks.stream())
                        .flatMap(task -> task.bindings.stream())
                        .anyMatch(binding -> binding.port() == port);
    }

    /** In "db:5433:5432", which a host with a port of its own gives, the first port counts. */
    Optional<String> whyUnreachable(Sandbox from, String address) {
        List<String> parts = Splitter.on(':').splitToList(address);
        int port = parts.size() < 2 ? 0 : Objects.requireNonNullElse(Ints.tryParse(parts.get(1)), 0);
        if (isLoopback(parts.get(0))) {
            return protocolAt(from, port, true).isPresent() ? Optional.empty() : Optional.of("Connection refused");
        }
        return dialer.whyUnreachable(from, parts.get(0), port);
    }

    private Reply answer(Server server, Call call, int cpuMillis) {
        Reply reply = Routes.answer(server.view(), server.port(), call, this);
        long working =
                cpuMillis == 0 ? 0 : accounting.latencyMillis(server.view().run(), cpuMillis);
        return new Reply(
                reply.status(),
                reply.body(),
                Math.max(working, server.view().behavior().use().latencyMillis()),
                reply.steady());
    }

    private void noteRequest(Sandbox sandbox, int port, Call call, Reply reply) {
        httpServer(sandbox, port, call)
                .ifPresent(server -> inventory.log(
                        server.view().run(),
                        new Template(Routes.accessLine(server.view(), server.port(), call, reply))
                                .at(inventory.kernel.now()),
                        false));
        runListeningPlainly(sandbox, port).ifPresent(run -> {
            PlainListener listener = plainListener(run, port).orElseThrow();
            String request =
                    call.method() + " " + call.path() + " HTTP/1.1\r\nUser-Agent: " + call.agent() + "\r\n\r\n";
            replacePlainListener(
                    run, listener.pid(), new PlainListener(listener.pid(), port, listener.response(), request));
            inventory.processes.publish(topicOf(new ProcessId(run.userland, listener.pid())));
        });
    }

    private Optional<Server> httpServer(Sandbox sandbox, int port, Call call) {
        return server(sandbox, port, call.loopback())
                .filter(server -> server.port().protocol() == Behavior.Protocol.HTTP);
    }

    private Optional<Server> server(Sandbox sandbox, int port, boolean fromLoopback) {
        for (ContainerRun run : sandbox.runs) {
            for (Task task : run.tasks) {
                Task.Binding binding = port > 0 ? task.bindingFor(port, fromLoopback) : null;
                if (binding != null) {
                    TaskView view = new TaskView(inventory, run, task);
                    return Optional.of(new Server(view, TaskSetup.portBehind(view, binding)));
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<ContainerRun> runListeningPlainly(Sandbox sandbox, int port) {
        return sandbox.runs.stream()
                .filter(run -> plainListener(run, port).isPresent())
                .findFirst();
    }

    private static Optional<PlainListener> plainListener(ContainerRun run, int port) {
        return run.plainListeners.stream()
                .filter(listener -> listener.port() == port)
                .findFirst();
    }

    private static void replacePlainListener(ContainerRun run, int pid, @Nullable PlainListener replacement) {
        run.plainListeners = Stream.concat(
                        run.plainListeners.stream().filter(other -> other.pid() != pid), Stream.ofNullable(replacement))
                .toList();
    }

    private static Optional<Reply> parse(String response) {
        Matcher status = STATUS_LINE.matcher(response);
        Matcher end = END_OF_HEADERS.matcher(response);
        return status.lookingAt()
                ? Optional.of(new Reply(
                        Integer.parseInt(status.group(1)), end.find() ? response.substring(end.end()) : "", 1, false))
                : Optional.empty();
    }
}
