package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.EventFeed;
import dev.kubesim.engine.kernel.MessageKind;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.runtime.ContainerFault;
import dev.kubesim.engine.node.runtime.ContainerFaults;
import dev.kubesim.engine.text.Texts;

/**
 * Runs a Pod's probes. One that passes over the network rests until the runtime reports a change in the Pod, and then
 * goes on in its old rhythm, so a quiet cluster sets no timers and yet fails at the same moment as if it had.
 */
final class Prober {
    private final EventFeed feed;
    private final Wakeups wakeups;
    private final Handlers handlers;
    private final NetworkActions network;
    private final ContainerFaults faults;

    Prober(EventFeed feed, Wakeups wakeups, Handlers handlers, NetworkActions network, ContainerFaults faults) {
        this.network = network;
        this.feed = feed;
        this.wakeups = wakeups;
        this.handlers = handlers;
        this.faults = faults;
    }

    /**
     * Starts the startup probe of a container that has just begun to run, or the others if it has none. A probe ticks from when
     * its Pod came, and the ticks within its initial delay are skipped. Only readiness is tried as soon as the kubelet sees the
     * container, and ticks from then. So with a delay of 5 s and a period of 10 s, a container is ready after 11 s.
     */
    void begin(PodContainer container) {
        PodPass pass = container.pass();
        boolean started = container.worker().passes(ProbeKind.STARTUP);
        long runAt = container.running().orElseThrow().startedAtMillis();
        long seenAt = Math.max(pass.now, runAt + ContainerStarter.RELIST_MILLIS);
        for (Probe probe : container.worker().probes()) {
            if (started != (probe.kind() == ProbeKind.STARTUP)) {
                long delay = probe.specIn(container).integer("initialDelaySeconds") * 1000L;
                probe.startAt(probe.kind() == ProbeKind.READINESS ? seenAt : pass.worker.admittedAtMillis());
                probe.startAt(probe.firstTimeFrom(Math.max(seenAt, runAt + delay), container));
                wakeups.wake(Wakeup.Task.PROBE, pass.pod.uid(), probe.nextAtMillis());
            }
        }
    }

    void halt(Probe probe) {
        handlers.cancel(probe.attempt());
        probe.halt();
    }

    /** Wakes the resting probes of a Pod in which something has changed. */
    void rouse(PodPass pass) {
        for (PodContainer container : pass.containers()) {
            for (Probe probe : container.worker().probes()) {
                if (probe.isResting()) {
                    probe.rouse(container);
                    network.stopLogging(container, probe);
                    wakeups.wake(Wakeup.Task.PROBE, pass.pod.uid(), probe.nextAtMillis());
                }
            }
        }
    }

    void runDue(PodPass pass) {
        for (PodContainer container : pass.containers()) {
            for (Probe probe : container.worker().probes()) {
                if (isWanted(container, probe)) {
                    advance(container, probe);
                }
            }
        }
        wakeups.wake(Wakeup.Task.PROBE, pass.pod.uid(), pass.nextMillis());
    }

    /** Only readiness is probed while a container is being stopped. */
    private static boolean isWanted(PodContainer container, Probe probe) {
        return probe.isScheduled()
                && container.running().isPresent()
                && (probe.kind() == ProbeKind.READINESS
                        || !(container.worker().isStopping()
                                || container.pass().worker.stage().isEnding()));
    }

    private void advance(PodContainer container, Probe probe) {
        PodPass pass = container.pass();
        Attempt attempt = probe.attempt();
        if (attempt == null) {
            if (!pass.hasReached(probe.nextAtMillis())) {
                return;
            }
            announce(container, probe);
            attempt = isMadeToFail(container, probe.kind())
                    ? Attempt.endingAt(pass.now, Attempt.Result.failed(injectedFailure(probe.specIn(container))))
                    : handlers.startProbe(container, probe.kind());
            probe.await(attempt);
        }
        handlers.poll(container, attempt).ifPresent(result -> conclude(container, probe, result));
    }

    private boolean isMadeToFail(PodContainer container, ProbeKind kind) {
        ContainerFault.Type type =
                kind == ProbeKind.READINESS ? ContainerFault.Type.READINESS_FAILS : ContainerFault.Type.LIVENESS_FAILS;
        return kind != ProbeKind.STARTUP && faults.has(container.running().orElseThrow(), type);
    }

    private static String injectedFailure(JsonObject spec) {
        return spec.has("httpGet")
                ? "HTTP probe failed with statuscode: 500"
                : "the application reports that it is unhealthy";
    }

    private void conclude(PodContainer container, Probe probe, Attempt.Result result) {
        PodPass pass = container.pass();
        boolean hasNewVerdict = probe.conclude(result, container);
        report(container, probe.kind(), result);
        if (hasNewVerdict) {
            wakeups.wake(Wakeup.Task.SYNC, pass.pod.uid(), pass.now);
            explainReadiness(container, probe);
        }
        if (probe.demandsRestart()) {
            halt(probe);
        } else if (probe.kind() == ProbeKind.STARTUP && probe.isPassing()) {
            halt(probe);
            begin(container);
        } else if (probe.isPassing() && result.steady()) {
            probe.rest();
            network.logRepeats(container, probe, probe.nextAtMillis());
        } else {
            pass.comeBackAt(probe.nextAtMillis());
        }
    }

    private static void report(PodContainer container, ProbeKind kind, Attempt.Result result) {
        String output = Texts.truncate(result.output(), Probe.MAX_MESSAGE_LENGTH, "...");
        switch (result.verdict()) {
            case SUCCESS -> {}
            case WARNING -> container.warn("ProbeWarning", kind.title + " probe warning: " + output);
            case FAILURE -> container.warn("Unhealthy", kind.title + " probe failed: " + output);
            case UNKNOWN ->
                container.warn("Unhealthy", kind.title + " probe errored and resulted in unknown state: " + output);
        }
    }

    private static void explainReadiness(PodContainer container, Probe probe) {
        if (probe.kind() == ProbeKind.READINESS && !probe.isPassing()) {
            container.decide(
                    "Container " + container.name() + " is no longer ready: " + probe.describeFailures(),
                    JsonObject.of("probe", probe.kind().word(), "failures", probe.inARow()));
        }
    }

    /** Shows on the diagram the resting probes that would have been made since a time. */
    void announceResting(PodPass pass, long sinceMillis) {
        for (PodContainer container : pass.containers()) {
            for (Probe probe : container.worker().probes()) {
                if (probe.isResting() && probe.firstTimeFrom(sinceMillis + 1, container) <= pass.now) {
                    announce(container, probe);
                }
            }
        }
    }

    private void announce(PodContainer container, Probe probe) {
        PodPass pass = container.pass();
        if (feed.areMessagesWanted()) {
            feed.message(
                    MessageKind.PROBE,
                    "kubelet/" + pass.kubelet.name(),
                    "pod/" + pass.pod.key(),
                    () -> probe.kind().title + " probe of " + container.name());
        }
    }
}
