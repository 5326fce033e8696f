package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.Exit;
import java.util.Optional;

/** Watches over a running container, and stops it: the preStop hook, SIGTERM, the grace period, SIGKILL. */
final class ContainerStopper {
    /** minimumGracePeriodInSeconds in pkg/kubelet/kuberuntime: what is left for SIGTERM however long the hook took. */
    private static final long MINIMUM_GRACE_MILLIS = 2000;

    private static final long LONGEST_GRACE_SECONDS = Integer.MAX_VALUE;

    private ContainerStopper() {}

    static long graceSeconds(Pod pod) {
        return pod.spec().longInteger("terminationGracePeriodSeconds", 30);
    }

    static long deadline(long nowMillis, long graceSeconds) {
        return nowMillis + Math.min(graceSeconds, LONGEST_GRACE_SECONDS) * 1000;
    }

    /** Forgets what belonged to a run that has ended. */
    static void noticeExit(PodContainer container) {
        ContainerWorker worker = container.worker();
        if (worker.stage.compareTo(ContainerWorker.Stage.POST_START) < 0
                || container.running().isPresent()) {
            return;
        }
        Exit exit = container.exit().orElseThrow();
        cancelHook(container);
        worker.probes.forEach(probe -> probe.halt(container));
        worker.enter(
                ContainerWorker.Stage.IDLE, exit.atMillis() + (worker.replacing ? 0 : ContainerStarter.RELIST_MILLIS));
        if (exit.reason().equals(Exit.OOM_KILLED)) {
            container.decide(
                    "Container " + container.name() + " was killed for lack of memory",
                    JsonObject.of(
                            "memoryLimitBytes",
                            container.latest().orElseThrow().cgroup().memoryLimitBytes()));
        }
    }

    /** A pass over a running container of a Pod that goes on. */
    static void supervise(PodContainer container) {
        ContainerWorker worker = container.worker();
        if (worker.stage == ContainerWorker.Stage.POST_START) {
            finishPostStart(container);
        }
        if (worker.stage == ContainerWorker.Stage.RUNNING) {
            if (!worker.image.equals(container.spec().image())) {
                replace(container, "Container " + container.name() + " definition changed, will be restarted");
            }
            worker.probes.stream()
                    .filter(Probe::demandsRestart)
                    .findFirst()
                    .ifPresent(probe -> restart(container, probe));
        }
        if (worker.isStopping()) {
            advance(container, false);
        }
    }

    private static void finishPostStart(PodContainer container) {
        runHook(container, "postStart").ifPresent(result -> {
            PodPass pass = container.pass();
            container.worker().stage = ContainerWorker.Stage.RUNNING;
            if (result.passed()) {
                Prober.begin(container);
            } else {
                container.warn("FailedPostStartHook", "PostStartHook failed");
                container.decide(
                        "The postStart hook of " + container.name() + " failed: " + result.output(), JsonObject.EMPTY);
                begin(container, "FailedPostStartHook", deadline(pass.now, graceSeconds(pass.pod)));
            }
        });
    }

    static void replace(PodContainer container, String why) {
        container.worker().replacing = true;
        begin(container, why, deadline(container.pass().now, graceSeconds(container.pass().pod)));
    }

    private static void restart(PodContainer container, Probe probe) {
        PodPass pass = container.pass();
        long grace = probe.specIn(container).longInteger("terminationGracePeriodSeconds", graceSeconds(pass.pod));
        boolean again = container.role() == PodContainer.Role.SIDECAR
                || !pass.pod.restartPolicy().equals("Never");
        String why = "Container " + container.name() + " failed " + probe.kind.word() + " probe"
                + (again ? ", will be restarted" : "");
        container.decide(
                why + ": " + probe.inARow + " failures in a row, the last being: " + probe.lastFailure,
                JsonObject.of("probe", probe.kind.word(), "failures", probe.inARow, "graceSeconds", grace));
        begin(container, why, deadline(pass.now, grace));
    }

    /** For a container that is already stopping, it can only bring the deadline nearer. */
    static void begin(PodContainer container, String why, long killAtMillis) {
        ContainerWorker worker = container.worker();
        if (worker.isStopping()) {
            worker.killAtMillis = Math.min(worker.killAtMillis, killAtMillis);
            return;
        }
        container.note("Killing", why);
        cancelHook(container);
        worker.stage = ContainerWorker.Stage.PRE_STOP;
        worker.killAtMillis = killAtMillis;
        worker.hookDone = false;
    }

    /** @param held whether SIGTERM must wait for other containers, which it does until the grace period is over */
    static void advance(PodContainer container, boolean held) {
        ContainerWorker worker = container.worker();
        PodPass pass = container.pass();
        ContainerRun run = container.running().orElseThrow();
        boolean outOfTime = pass.hasReached(worker.killAtMillis);
        if (worker.stage == ContainerWorker.Stage.PRE_STOP) {
            if (!worker.hookDone && !outOfTime) {
                finishPreStop(container);
            }
            if (!outOfTime && (!worker.hookDone || held)) {
                return;
            }
            cancelHook(container);
            worker.enter(ContainerWorker.Stage.SIGNALLED, pass.now + MINIMUM_GRACE_MILLIS);
            pass.callRuntime("StopContainer", pass.pod.name() + "/" + container.name());
            pass.fleet.runtime.terminate(run);
        }
        if (outOfTime && pass.hasReached(worker.stageDueAtMillis)) {
            container.decide(
                    "Container " + container.name() + " outlived its grace period, so it gets SIGKILL",
                    JsonObject.EMPTY);
            pass.fleet.runtime.kill(run);
        }
    }

    private static void finishPreStop(PodContainer container) {
        runHook(container, "preStop").ifPresent(result -> {
            container.worker().hookDone = true;
            if (!result.passed()) {
                container.warn("FailedPreStopHook", "PreStopHook failed");
            }
        });
    }

    /** Starts the hook or looks in on it. Empty while it runs. */
    private static Optional<Attempt.Result> runHook(PodContainer container, String name) {
        JsonObject handler = container.spec().json().at("lifecycle", name);
        if (handler.isEmpty()) {
            return Optional.of(Attempt.Result.PASSED);
        }
        ContainerWorker worker = container.worker();
        Attempt hook = worker.hook == null ? Handlers.startHook(container, name, handler) : worker.hook;
        Optional<Attempt.Result> result = hook.poll(container);
        worker.hook = result.isPresent() ? null : hook;
        return result;
    }

    private static void cancelHook(PodContainer container) {
        Attempt hook = container.worker().hook;
        if (hook != null) {
            hook.cancel(container);
            container.worker().hook = null;
        }
    }
}
