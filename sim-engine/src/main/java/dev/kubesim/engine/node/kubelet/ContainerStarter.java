package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.runtime.ContainerConfig;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.Exit;
import dev.kubesim.engine.text.Durations;

/** Starts a container that should run and does not: waits out its back-off, gets its image, creates it. */
final class ContainerStarter {
    /** The period of the kubelet's relisting (genericPlegRelistPeriod), in which an exit shows as it is. */
    static final long RELIST_MILLIS = 1000;

    /** backOffPeriod in pkg/kubelet/kubelet.go: the wait after a pass that failed. */
    static final long RETRY_MILLIS = 10_000;

    private final ContainerConfigs configs;

    ContainerStarter(ContainerConfigs configs) {
        this.configs = configs;
    }

    void advance(PodContainer container) {
        ContainerWorker worker = container.worker();
        if (!worker.image.equals(container.spec().image())) {
            worker.image = container.spec().image();
            worker.pulls = BackOff.NONE;
            worker.restarts = BackOff.NONE;
            worker.enter(ContainerWorker.Stage.IDLE, 0);
        }
        while (container.running().isEmpty()
                && !container.isFinished()
                && container.pass().hasReached(worker.stageDueAtMillis)) {
            switch (worker.stage) {
                case PULLING -> ImagePuller.finish(container);
                case PULL_FAILED -> ImagePuller.backOff(container);
                case CREATING -> create(container);
                default -> {
                    if (!backOff(container)) {
                        ImagePuller.begin(container);
                    }
                }
            }
        }
    }

    /** The first restart is at once. Later ones wait 10 s, 20 s, 40 s and so on from the exit (doBackOff). */
    private static boolean backOff(PodContainer container) {
        ContainerWorker worker = container.worker();
        PodPass pass = container.pass();
        Exit exit = container.exit().orElse(null);
        if (exit == null
                || worker.replacing
                || exit.atMillis() + worker.restarts.delayAfter(exit.atMillis()) <= pass.now) {
            return false;
        }
        long delay = worker.restarts.delayMillis();
        worker.enter(ContainerWorker.Stage.IDLE, exit.atMillis() + delay);
        worker.obstacle = new Obstacle(
                "CrashLoopBackOff",
                "back-off " + Durations.format(delay) + " restarting failed container=" + container.name() + " pod="
                        + pass.describePod());
        container.warn(
                "BackOff",
                "Back-off restarting failed container " + container.name() + " in pod " + pass.describePod());
        container.decide(
                "Container " + container.name() + " exited with " + exit.code() + " again, so it restarts only after "
                        + Durations.format(delay),
                JsonObject.of("exitCode", exit.code(), "reason", exit.reason(), "backOffSeconds", delay / 1000));
        return true;
    }

    private void create(PodContainer container) {
        ContainerWorker worker = container.worker();
        PodPass pass = container.pass();
        if (ImagePuller.cached(container).isEmpty()) {
            worker.enter(ContainerWorker.Stage.IDLE, 0);
            return;
        }
        try {
            start(container, configs.of(container, ImagePuller.cached(container).orElseThrow()));
        } catch (Blocked blocked) {
            worker.obstacle = blocked.obstacle();
            worker.enter(ContainerWorker.Stage.IDLE, pass.now + RETRY_MILLIS);
            container.warn("Failed", "Error: " + blocked.obstacle().message());
        }
    }

    private static void start(PodContainer container, ContainerConfig config) {
        ContainerWorker worker = container.worker();
        PodPass pass = container.pass();
        container.exit().ifPresent(exit -> {
            pass.fleet.countRestart();
            if (!worker.replacing) {
                worker.restarts = worker.restarts.next(exit.atMillis(), pass.now, pass.fleet.kernel.settings());
            }
        });
        worker.obstacle = null;
        worker.replacing = false;
        container.note("Created", "Created container: " + container.name());
        pass.callRuntime("StartContainer", pass.pod.name() + "/" + container.name());
        ContainerRun run = pass.fleet.runtime.start(pass.sandbox().orElseThrow(), config);
        if (!run.isRunning()) {
            container.warn("Failed", "Error: " + run.exit().orElseThrow().message());
            worker.enter(ContainerWorker.Stage.IDLE, pass.now + RELIST_MILLIS);
            pass.comeBackAt(worker.stageDueAtMillis);
            return;
        }
        container.note("Started", "Started container " + container.name());
        worker.probes = Probe.allOf(container);
        worker.stage = ContainerWorker.Stage.POST_START;
        ContainerStopper.supervise(container);
    }
}
