package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.runtime.ContainerCommands;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.shell.process.LaunchException;
import dev.kubesim.engine.text.Durations;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries out the actions of probes and hooks, with the messages of pkg/probe. */
final class Handlers {
    private final ContainerCommands commands;
    private final NetworkActions network;

    Handlers(ContainerCommands commands, NetworkActions network) {
        this.commands = commands;
        this.network = network;
    }

    /** Empty while it runs, and the pass is then asked to come back. */
    Optional<Attempt.Result> poll(PodContainer container, Attempt attempt) {
        if (!attempt.command().isEmpty()) {
            Optional<ContainerCommands.Result> ended = commands.collect(attempt.command());
            if (ended.isPresent()) {
                return Optional.of(new Attempt.Result(
                        ended.get().exitCode() == 0 ? Attempt.Verdict.SUCCESS : Attempt.Verdict.FAILURE,
                        ended.get().output(),
                        false));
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

    /** @param idleMillis when a hook that the container lacks passes */
    Attempt startHook(PodContainer container, String name, long idleMillis) {
        JsonObject handler = container.spec().json().at("lifecycle", name);
        long now = container.pass().now;
        if (handler.isEmpty()) {
            return Attempt.endingAt(idleMillis, Attempt.Result.PASSED);
        } else if (handler.has("exec")) {
            List<String> command = handler.object("exec").strings("command");
            return exec(container, name, command, ContainerCommands.Purpose.HOOK, Long.MAX_VALUE, "");
        } else if (handler.has("sleep")) {
            return Attempt.endingAt(
                    Grace.deadline(now, handler.object("sleep").longInteger("seconds", 0)), Attempt.Result.PASSED);
        } else if (handler.has("httpGet")) {
            return network.hook(container, handler.object("httpGet"));
        }
        return Attempt.endingAt(now, Attempt.Result.failed("cannot run handler: tcpSocket is not supported in hooks"));
    }

    Attempt startProbe(PodContainer container, ProbeKind kind) {
        JsonObject probe = container.spec().json().object(kind.field);
        long timeoutMillis = probe.integer("timeoutSeconds", 1) * 1000L;
        if (!probe.has("exec")) {
            return network.probe(container, probe, timeoutMillis);
        }
        try {
            List<String> command = Variables.expandLiterals(probe.object("exec").strings("command"), container.spec());
            String timedOut = "command timed out: " + GoStrings.quote(String.join(" ", command)) + " timed out after "
                    + Durations.format(timeoutMillis);
            return exec(
                    container,
                    kind.word(),
                    command,
                    ContainerCommands.Purpose.PROBE,
                    container.pass().now + timeoutMillis,
                    timedOut);
        } catch (Blocked tooLong) {
            return Attempt.endingAt(
                    container.pass().now,
                    Attempt.Result.unknown(tooLong.obstacle().message()));
        }
    }

    private Attempt exec(
            PodContainer container,
            String name,
            List<String> command,
            ContainerCommands.Purpose purpose,
            long deadline,
            String timedOut) {
        ContainerRun run = container.running().orElseThrow();
        try {
            return new Attempt(commands.start(run, name, command, purpose), deadline, Attempt.Result.failed(timedOut));
        } catch (LaunchException refusal) {
            return Attempt.endingAt(
                    container.pass().now,
                    Attempt.Result.unknown(
                            "rpc error: code = Unknown desc = failed to exec in container: failed to start exec \""
                                    + ContainerRun.idOf(run.userland() + name)
                                    + "\": OCI runtime exec failed: exec failed: unable to start container process: "
                                    + refusal.getMessage() + ": unknown"));
        }
    }
}
