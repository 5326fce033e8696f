package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.MessageKind;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.runtime.ContainerFault;
import dev.kubesim.engine.text.Texts;
import java.util.Optional;

/**
 * Runs a Pod's probes. One that passes over the network rests until the runtime reports a change in the Pod, and then
 * goes on in its old rhythm, so a quiet cluster sets no timers and yet fails at the same moment as if it had.
 */
final class Prober {
    private static final int MAX_MESSAGE_LENGTH = 1024;

    private Prober() {}

    /** Starts the startup probe of a container that has just begun to run, or the others if it has none. */
    static void begin(PodContainer container) {
        PodPass pass = container.pass();
        boolean started = container.worker().passes(ProbeKind.STARTUP);
        long runAt = container.running().orElseThrow().startedAtMillis();
        for (Probe probe : container.worker().probes) {
            if (started != (probe.kind == ProbeKind.STARTUP)) {
                long delay = probe.specIn(container).integer("initialDelaySeconds") * 1000L;
                probe.nextAtMillis = Math.max(pass.now, runAt + Math.max(delay, ContainerStarter.RELIST_MILLIS));
                pass.fleet.wake(Wakeup.Task.PROBE, pass.pod.uid(), probe.nextAtMillis);
            }
        }
    }

    /** Wakes the resting probes of a Pod in which something has changed. */
    static void rouse(PodPass pass) {
        for (PodContainer container : pass.containers()) {
            for (Probe probe : container.worker().probes) {
                if (probe.resting) {
                    probe.resting = false;
                    probe.nextAtMillis = probe.firstTimeFrom(pass.now + 1, container);
                    pass.sandbox()
                            .ifPresent(
                                    sandbox -> pass.fleet.runtime.ports().stopLogging(sandbox, probe.keyIn(container)));
                    pass.fleet.wake(Wakeup.Task.PROBE, pass.pod.uid(), probe.nextAtMillis);
                }
            }
        }
    }

    static void runDue(PodPass pass) {
        for (PodContainer container : pass.containers()) {
            for (Probe probe : container.worker().probes) {
                if (isWanted(container, probe)) {
                    advance(container, probe);
                }
            }
        }
    }

    /** Only readiness is probed while a container is being stopped. */
    private static boolean isWanted(PodContainer container, Probe probe) {
        return probe.nextAtMillis != Probe.NEVER
                && !probe.resting
                && container.running().isPresent()
                && (probe.kind == ProbeKind.READINESS
                        || !(container.worker().isStopping()
                                || container.pass().worker.isEnding()));
    }

    private static void advance(PodContainer container, Probe probe) {
        PodPass pass = container.pass();
        Attempt attempt = probe.attempt;
        if (attempt == null) {
            if (!pass.hasReached(probe.nextAtMillis)) {
                return;
            }
            announce(container, probe);
            attempt = isMadeToFail(container, probe.kind)
                    ? Attempt.endingAt(pass.now, Attempt.Result.failed(injectedFailure(probe.specIn(container))))
                    : Handlers.startProbe(container, probe.kind);
        }
        Optional<Attempt.Result> result = attempt.poll(container);
        probe.attempt = result.isPresent() ? null : attempt;
        result.ifPresent(ended -> conclude(container, probe, ended));
    }

    private static boolean isMadeToFail(PodContainer container, ProbeKind kind) {
        ContainerFault.Type type =
                kind == ProbeKind.READINESS ? ContainerFault.Type.READINESS_FAILS : ContainerFault.Type.LIVENESS_FAILS;
        return kind != ProbeKind.STARTUP
                && container
                        .pass()
                        .fleet
                        .runtime
                        .faults()
                        .has(container.running().orElseThrow(), type);
    }

    private static String injectedFailure(JsonObject spec) {
        return spec.has("httpGet")
                ? "HTTP probe failed with statuscode: 500"
                : "the application reports that it is unhealthy";
    }

    private static void conclude(PodContainer container, Probe probe, Attempt.Result result) {
        PodPass pass = container.pass();
        probe.nextAtMillis = probe.firstTimeFrom(pass.now + 1, container);
        if (!result.passed()) {
            probe.lastFailure = Texts.truncate(result.output().stripTrailing(), MAX_MESSAGE_LENGTH, "...");
            probe.lastFailureAtMillis = pass.now;
            container.warn("Unhealthy", probe.kind.title + " probe failed: " + probe.lastFailure);
        }
        if (probe.count(result.passed(), probe.specIn(container))) {
            pass.fleet.wake(Wakeup.Task.SYNC, pass.pod.uid(), pass.now);
            explainReadiness(container, probe);
        }
        if (probe.demandsRestart()) {
            probe.halt(container);
        } else if (probe.kind == ProbeKind.STARTUP && probe.passing) {
            probe.halt(container);
            begin(container);
        } else if (probe.passing && result.passed() && result.steady()) {
            probe.resting = true;
            Handlers.logRepeats(container, probe, probe.nextAtMillis);
        } else {
            pass.comeBackAt(probe.nextAtMillis);
        }
    }

    private static void explainReadiness(PodContainer container, Probe probe) {
        if (probe.kind == ProbeKind.READINESS && !probe.passing) {
            container.decide(
                    "Container " + container.name() + " is no longer ready: " + probe.inARow
                            + " failures in a row, the last being: " + probe.lastFailure,
                    JsonObject.of("probe", probe.kind.word(), "failures", probe.inARow));
        }
    }

    /** Shows on the diagram the resting probes that would have been made since a time. */
    static void announceResting(PodPass pass, long sinceMillis) {
        for (PodContainer container : pass.containers()) {
            for (Probe probe : container.worker().probes) {
                if (probe.resting && probe.firstTimeFrom(sinceMillis + 1, container) <= pass.now) {
                    announce(container, probe);
                }
            }
        }
    }

    private static void announce(PodContainer container, Probe probe) {
        PodPass pass = container.pass();
        if (pass.fleet.kernel.feed().areMessagesWanted()) {
            pass.fleet
                    .kernel
                    .feed()
                    .message(
                            MessageKind.PROBE,
                            "kubelet/" + pass.node.name,
                            "pod/" + pass.pod.key(),
                            () -> probe.kind.title + " probe of " + container.name());
        }
    }
}
