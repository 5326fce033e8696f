package dev.kubesim.engine.node.kubelet;

import com.google.common.base.Ascii;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.runtime.ContainerCommands;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.Sandbox;
import dev.kubesim.engine.text.Durations;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries out the actions of probes and hooks, with the messages of pkg/probe. */
final class Handlers {
    private static final String PROBE_AGENT = "kube-probe/1.34";

    private final ContainerCommands commands;
    private final Ports ports;

    Handlers(ContainerCommands commands, Ports ports) {
        this.commands = commands;
        this.ports = ports;
    }

    /** Empty while it runs, and the pass is then asked to come back. */
    Optional<Attempt.Result> poll(PodContainer container, Attempt attempt) {
        if (!attempt.command().isEmpty()) {
            Optional<ContainerCommands.Result> ended = commands.collect(attempt.command());
            if (ended.isPresent()) {
                return Optional.of(new Attempt.Result(
                        ended.get().exitCode() == 0, ended.get().output(), false));
            }
        }
        if (!container.pass().hasReached(attempt.endsAtMillis())) {
            return Optional.empty();
        }
        cancel(attempt);
        return Optional.of(attempt.result());
    }

    void cancel(@Nullable Attempt attempt) {
        if (attempt != null && !attempt.command().isEmpty()) {
            commands.cancel(attempt.command());
        }
    }

    /** A hook that the container lacks has passed. */
    Attempt startHook(PodContainer container, String name) {
        JsonObject handler = container.spec().json().at("lifecycle", name);
        long now = container.pass().now;
        if (handler.isEmpty()) {
            return Attempt.endingAt(now, Attempt.Result.PASSED);
        } else if (handler.has("exec")) {
            return exec(container, name, handler, ContainerCommands.Purpose.HOOK, Long.MAX_VALUE, "");
        } else if (handler.has("sleep")) {
            return Attempt.endingAt(
                    Grace.deadline(now, handler.object("sleep").longInteger("seconds", 0)), Attempt.Result.PASSED);
        } else if (handler.has("httpGet")) {
            // A hook fails only if its request cannot be made. Any status will do.
            Attempt.Result result = connect(container, handler.object("httpGet"));
            if (result.passed()) {
                request(container, handler.object("httpGet"), "kube-lifecycle/1.34");
            }
            return Attempt.endingAt(now, result);
        }
        return Attempt.endingAt(now, Attempt.Result.failed("cannot run handler: tcpSocket is not supported in hooks"));
    }

    Attempt startProbe(PodContainer container, ProbeKind kind) {
        JsonObject probe = container.spec().json().object(kind.field);
        long now = container.pass().now;
        long timeoutMillis = probe.integer("timeoutSeconds", 1) * 1000L;
        if (probe.has("exec")) {
            String message = "command timed out: \""
                    + String.join(" ", probe.object("exec").strings("command")) + "\" timed out after "
                    + Durations.format(timeoutMillis);
            return exec(container, kind.word(), probe, ContainerCommands.Purpose.PROBE, now + timeoutMillis, message);
        } else if (probe.has("httpGet")) {
            return httpGet(container, probe.object("httpGet"), timeoutMillis);
        } else if (probe.has("grpc")) {
            return Attempt.endingAt(now, grpc(container, probe.object("grpc"), timeoutMillis));
        }
        return Attempt.endingAt(now, connect(container, probe.object("tcpSocket")));
    }

    private Attempt exec(
            PodContainer container,
            String name,
            JsonObject handler,
            ContainerCommands.Purpose purpose,
            long deadline,
            String timedOut) {
        String command = commands.start(
                container.running().orElseThrow(), name, handler.object("exec").strings("command"), purpose);
        return new Attempt(command, deadline, Attempt.Result.failed(timedOut));
    }

    private Attempt httpGet(PodContainer container, JsonObject action, long timeoutMillis) {
        long now = container.pass().now;
        String get = "Get \"" + Ascii.toLowerCase(action.string("scheme", "HTTP")) + "://" + address(container, action)
                + path(action) + "\": ";
        Attempt.Result connection = connect(container, action);
        if (!connection.passed()) {
            return Attempt.endingAt(
                    now,
                    Attempt.Result.failed(
                            port(container, action) == 0 ? connection.output() : get + connection.output()));
        }
        if (action.string("scheme").equals("HTTPS")
                && !ports.speaksTls(container.pass().sandbox().orElseThrow(), port(container, action), true)) {
            return Attempt.endingAt(
                    now, Attempt.Result.failed(get + "http: server gave HTTP response to HTTPS client"));
        }
        HttpReply reply = request(container, action, PROBE_AGENT).orElse(null);
        if (reply == null) {
            return Attempt.endingAt(now, Attempt.Result.failed(get + "EOF"));
        } else if (reply.latencyMillis() > timeoutMillis) {
            return Attempt.endingAt(
                    now + timeoutMillis,
                    Attempt.Result.failed(
                            get + "context deadline exceeded (Client.Timeout exceeded while awaiting headers)"));
        }
        return Attempt.endingAt(
                now,
                reply.status() >= 200 && reply.status() < 400
                        ? new Attempt.Result(true, "", reply.steady())
                        : Attempt.Result.failed("HTTP probe failed with statuscode: " + reply.status()));
    }

    private Optional<HttpReply> request(PodContainer container, JsonObject action, String agent) {
        PodPass pass = container.pass();
        return ports.probe(pass.sandbox().orElseThrow(), port(container, action), call(container, action, agent));
    }

    /** The action's own headers come first, and replace the usual ones of their names. */
    private static HttpCall call(PodContainer container, JsonObject action, String agent) {
        Headers headers = new Headers(action.objects("httpHeaders").stream()
                .map(header -> new Headers.Header(header.string("name"), header.string("value")))
                .toList());
        for (Headers.Header usual : Headers.of("Host", address(container, action))
                .plus("User-Agent", agent)
                .plus("Accept", "*/*")
                .all()) {
            headers = headers.find(usual.name()).isPresent() ? headers : headers.plus(usual.name(), usual.value());
        }
        return HttpCall.get(
                        path(action),
                        headers,
                        container.pass().kubelet.config().podRange().address(PodRange.GATEWAY))
                .withSecure(action.string("scheme").equals("HTTPS"));
    }

    /** Has the server log a probe that passes, from a time on, without its being made. */
    void logRepeats(PodContainer container, Probe probe, long fromMillis) {
        JsonObject action = probe.specIn(container).object("httpGet");
        PodPass pass = container.pass();
        if (!action.isEmpty()) {
            ports.logRepeatedly(
                    pass.sandbox().orElseThrow(),
                    port(container, action),
                    call(container, action, PROBE_AGENT),
                    probe.keyIn(container),
                    fromMillis,
                    probe.periodMillis(container));
        }
    }

    void stopLogging(PodContainer container, Probe probe) {
        container.pass().sandbox().ifPresent(sandbox -> ports.stopLogging(sandbox, probe.keyIn(container)));
    }

    private Attempt.Result grpc(PodContainer container, JsonObject action, long timeoutMillis) {
        return isOpen(container, action)
                        && ports.speaksGrpc(container.pass().sandbox().orElseThrow(), port(container, action), true)
                ? Attempt.Result.PASSED
                : Attempt.Result.failed("timeout: failed to connect service \"" + address(container, action)
                        + "\" within " + Durations.format(timeoutMillis) + ": context deadline exceeded");
    }

    private Attempt.Result connect(PodContainer container, JsonObject action) {
        if (port(container, action) == 0) {
            return Attempt.Result.failed("strconv.Atoi: parsing \"" + action.string("port") + "\": invalid syntax");
        }
        return isOpen(container, action)
                ? Attempt.Result.PASSED
                : Attempt.Result.failed("dial tcp " + address(container, action) + ": connect: connection refused");
    }

    /** The kubelet calls from the node, so a {@code host} of 127.0.0.1 is the Pod only on the host's network. */
    private boolean isOpen(PodContainer container, JsonObject action) {
        PodPass pass = container.pass();
        Sandbox sandbox = pass.sandbox().orElseThrow();
        String host = action.string("host", sandbox.ip());
        boolean loopback = (host.equals("127.0.0.1") || host.equals("localhost")) && pass.pod.usesHostNetwork();
        return (loopback || host.equals(sandbox.ip())) && ports.isOpen(sandbox, port(container, action), loopback);
    }

    private static String address(PodContainer container, JsonObject action) {
        return action.string("host", container.pass().sandbox().orElseThrow().ip()) + ":" + port(container, action);
    }

    private static String path(JsonObject action) {
        String path = action.string("path");
        return path.startsWith("/") ? path : "/" + path;
    }

    /** 0 for a name that the container has not given to a port. */
    private static int port(PodContainer container, JsonObject action) {
        return container.spec().ports().stream()
                .filter(port -> port.has("name") && port.get("name").equals(action.get("port")))
                .findFirst()
                .map(port -> port.integer("containerPort"))
                .orElse(action.integer("port"));
    }
}
