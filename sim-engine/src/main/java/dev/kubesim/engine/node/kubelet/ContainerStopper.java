package dev.kubesim.engine.node.kubelet;

import static java.util.Objects.requireNonNullElseGet;

import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.Exit;
import dev.kubesim.engine.node.runtime.RuntimeService;
import dev.kubesim.engine.shell.process.Signal;
import java.util.Optional;

/** Watches over a running container, and stops it: the preStop hook, SIGTERM, the grace period, SIGKILL. */
final class ContainerStopper {

    private final Settings settings;
    private final RuntimeService runtime;
    private final Handlers handlers;
    private final Prober prober;

    ContainerStopper(Settings settings, RuntimeService runtime, Handlers handlers, Prober prober) {
        this.settings = settings;
        this.runtime = runtime;
        this.handlers = handlers;
        this.prober = prober;
    }

    /** Forgets what belonged to a run that has ended. */
    void noticeExit(PodContainer container) {
        ContainerWorker worker = container.worker();
        if (!(worker.stage() instanceof ContainerStage.Started stage)
                || container.running().isPresent()) {
            return;
        }
        Exit exit = container.exit().orElseThrow();
        dropHook(container, stage);
        worker.probes().forEach(prober::halt);
        if (worker.isStopping() && worker.isKilledByProbe() && mayRestart(container)) {
            Optional<Exit> before = container.previous().flatMap(ContainerRun::exit);
            worker.noteKill(before, exit.atMillis(), settings);
        }
        worker.enter(stage.exited(
                exit.atMillis() + (worker.isBeingReplaced() ? 0 : ContainerStarter.RELIST_MILLIS),
                ContainerStarter.failureToStart(container, exit).orElse(null)));
        if (exit.reason().equals(Exit.OOM_KILLED)) {
            container.decide(
                    "Container " + container.name() + " was killed for lack of memory",
                    JsonObject.of(
                            "memoryLimitBytes",
                            container.latest().orElseThrow().cgroup().memoryLimitBytes()));
        }
    }

    /** A pass over a running container of a Pod that goes on. */
    void supervise(PodContainer container) {
        ContainerWorker worker = container.worker();
        if (worker.stage() instanceof ContainerStage.PostStart stage) {
            handlers.poll(container, stage.hook()).ifPresent(result -> finishPostStart(container, stage, result));
        }
        if (worker.stage() instanceof ContainerStage.Running) {
            if (!worker.hasImageOf(container.spec()) && container.role() != PodContainer.Role.INIT) {
                replace(container, reasonToKill(container, "definition changed", true));
            }
            worker.probes().stream()
                    .filter(Probe::demandsRestart)
                    .findFirst()
                    .ifPresent(probe -> restart(container, probe));
        }
        if (worker.isStopping()) {
            advance(container, false);
        }
    }

    private void finishPostStart(PodContainer container, ContainerStage.PostStart stage, Attempt.Result result) {
        container.worker().enter(stage.hookEnded());
        if (result.passed()) {
            prober.begin(container);
        } else {
            container.worker().noteHookFailure();
            container.warn("FailedPostStartHook", "PostStartHook failed");
            container.decide(
                    "The postStart hook of " + container.name() + " failed: " + result.output(), JsonObject.EMPTY);
            begin(container, "FailedPostStartHook", usualDeadline(container.pass()));
        }
    }

    void replace(PodContainer container, String why) {
        container.worker().markForReplacement();
        begin(container, why, usualDeadline(container.pass()));
    }

    private static boolean mayRestart(PodContainer container) {
        return container.role() == PodContainer.Role.SIDECAR
                || !container.pass().pod.restartPolicy().equals("Never");
    }

    private static String reasonToKill(PodContainer container, String what, boolean restarts) {
        return container.role() == PodContainer.Role.SIDECAR
                ? "Init container " + container.name() + " " + what
                : "Container " + container.name() + " " + what + (restarts ? ", will be restarted" : "");
    }

    private static long usualDeadline(PodPass pass) {
        return Grace.deadline(pass.now, Grace.secondsOf(pass.pod));
    }

    /** A real pass acts on a probe only once it has returned from the containers that it is starting. */
    private void restart(PodContainer container, Probe probe) {
        PodPass pass = container.pass();
        if (pass.worker.isStartingAContainer()) {
            pass.comeBackAt(pass.now + ContainerStarter.RELIST_MILLIS);
            return;
        }
        long grace = probe.specIn(container).longInteger("terminationGracePeriodSeconds", Grace.secondsOf(pass.pod));

        String why = reasonToKill(container, "failed " + probe.kind().word() + " probe", mayRestart(container));
        container.decide(
                why + ": " + probe.describeFailures(),
                JsonObject.of("probe", probe.kind().word(), "failures", probe.inARow(), "graceSeconds", grace));
        boolean endsPod = !mayRestart(container)
                && pass.all(
                        PodContainer.Role.APP,
                        app -> app.isFinished() || app.worker().isKilledByProbe());
        begin(container, endsPod ? "Stopping container " + container.name() : why, Grace.deadline(pass.now, grace));
    }

    /** Begins to stop a running container. For one that is already stopping, it can only bring the deadline nearer. */
    void begin(PodContainer container, String why, long killAtMillis) {
        ContainerWorker worker = container.worker();
        ContainerStage.Started stage = (ContainerStage.Started) worker.stage();
        if (!worker.isStopping()) {
            container.note("Killing", why);
            handlers.cancel(stage.hook());
        }
        worker.enter(stage.stopBy(killAtMillis));
    }

    /** @param held whether SIGTERM must wait for other containers, which it does until the grace period is over */
    void advance(PodContainer container, boolean held) {
        ContainerWorker worker = container.worker();
        PodPass pass = container.pass();
        ContainerRun run = container.running().orElseThrow();
        boolean outOfTime = pass.hasReached(((ContainerStage.Stopping) worker.stage()).killAtMillis());
        if (worker.stage() instanceof ContainerStage.PreStop stage && !outOfTime) {
            worker.enter(runPreStop(container, stage));
        }
        if (worker.stage() instanceof ContainerStage.Unsignalled stage
                && (outOfTime || (stage instanceof ContainerStage.Held && !held))) {
            dropHook(container, stage);
            worker.enter(stage.signalled(pass.now));
            pass.callRuntime("StopContainer", pass.pod.name() + "/" + container.name());
            runtime.signalContainer(run, runtime.stopSignalOf(run));
        }
        if (worker.stage() instanceof ContainerStage.Signalled stage
                && outOfTime
                && pass.hasReached(stage.sparedUntilMillis())) {
            container.decide(
                    "Container " + container.name() + " outlived its grace period, so it gets SIGKILL",
                    JsonObject.EMPTY);
            runtime.signalContainer(run, Signal.KILL);
        }
    }

    /** A preStop command that is still running dies with its container, and so has failed. */
    private void dropHook(PodContainer container, ContainerStage.Started stage) {
        Attempt hook = stage.hook();
        if (stage instanceof ContainerStage.PreStop
                && hook != null
                && !hook.command().isEmpty()
                && handlers.poll(container, hook).filter(Attempt.Result::passed).isEmpty()) {
            container.warn("FailedPreStopHook", "PreStopHook failed");
        }
        handlers.cancel(hook);
    }

    /** Starts the hook or looks in on it. */
    private ContainerStage runPreStop(PodContainer container, ContainerStage.PreStop stage) {
        Attempt hook = requireNonNullElseGet(
                stage.hook(), () -> handlers.startHook(container, "preStop", container.pass().now));
        Optional<Attempt.Result> result = handlers.poll(container, hook);
        if (result.isEmpty()) {
            return stage.awaiting(hook);
        } else if (!result.get().passed()) {
            container.warn("FailedPreStopHook", "PreStopHook failed");
        }
        return stage.hookEnded();
    }
}
