package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.TimerSetting;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.image.Registry;
import dev.kubesim.engine.node.runtime.ContainerConfig;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.Exit;
import dev.kubesim.engine.node.runtime.RuntimeService;
import dev.kubesim.engine.text.Durations;
import java.util.Optional;

/** Starts a container that should run and does not: waits out its back-off, gets its image, creates it. */
final class ContainerStarter {
    /** The period of the kubelet's relisting (genericPlegRelistPeriod), in which an exit shows as it is. */
    static final long RELIST_MILLIS = 1000;

    /** backOffPeriod in pkg/kubelet/kubelet.go: the wait after a pass that failed. */
    static final long RETRY_MILLIS = 10_000;

    /** Ours. A container that ends this soon is gone before the kubelet lists it, and so never shows as running. */
    static final long UNSEEN_MILLIS = 50;

    static final String CRASH_LOOP = "CrashLoopBackOff";

    private static final class State {
        long restarts;
    }

    private final Settings settings;
    private final RuntimeService runtime;
    private final ImagePuller puller;
    private final ContainerConfigs configs;
    private final Handlers handlers;
    private final ContainerStopper stopper;
    private final State state;

    ContainerStarter(
            Kernel kernel,
            RuntimeService runtime,
            ImagePuller puller,
            ContainerConfigs configs,
            Handlers handlers,
            ContainerStopper stopper) {
        this.settings = kernel.settings();
        this.runtime = runtime;
        this.puller = puller;
        this.configs = configs;
        this.handlers = handlers;
        this.stopper = stopper;
        this.state = kernel.state("kubelet-restarts", State.class, State::new);
    }

    /** On all nodes, since the simulation began. */
    long restarts() {
        return state.restarts;
    }

    void advance(PodContainer container) {
        ContainerWorker worker = container.worker();
        if (worker.stage() instanceof ContainerStage.Waiting waiting && !worker.hasImageOf(container.spec())) {
            worker.takeImageOf(container.spec());
            worker.enter(waiting.startOver());
        }
        while (worker.stage() instanceof ContainerStage.Waiting waiting
                && !container.isFinished()
                && container.pass().hasReached(waiting.dueAtMillis())) {
            worker.enter(step(container, waiting));
        }
        if (container.running().isPresent()) {
            stopper.supervise(container);
        }
    }

    private ContainerStage step(PodContainer container, ContainerStage.Waiting stage) {
        if (stage instanceof ContainerStage.Pulling pulling) {
            return puller.finish(container, pulling);
        } else if (stage instanceof ContainerStage.PullFailed failed) {
            return ImagePuller.backOff(container, failed);
        } else if (stage instanceof ContainerStage.Creating creating) {
            return create(container, creating);
        }
        ContainerStage.Idle idle = (ContainerStage.Idle) stage;
        return backOff(container, idle).orElseGet(() -> puller.begin(container, idle));
    }

    /** The first restart is at once. Later ones wait 10 s, 20 s, 40 s and so on from the exit (doBackOff). */
    private Optional<ContainerStage> backOff(PodContainer container, ContainerStage.Idle stage) {
        ContainerWorker worker = container.worker();
        PodPass pass = container.pass();
        Exit exit = container.exit().orElse(null);
        if (exit == null || worker.isBeingReplaced() || worker.restarts().endAfter(exit.atMillis()) <= pass.now) {
            return Optional.empty();
        }
        long delay = worker.restarts().delayMillis();
        container.warn(
                "BackOff",
                "Back-off restarting failed container " + container.name() + " in pod " + pass.describePod());
        container.decide(
                "Container " + container.name() + " exited with " + exit.code() + " again, so it restarts only after "
                        + Durations.format(delay),
                JsonObject.of("exitCode", exit.code(), "reason", exit.reason(), "backOffSeconds", delay / 1000));
        pass.comeBackAt(nextPassInBackOff(container, exit.atMillis() + delay));
        String message = "back-off " + Durations.format(delay) + " restarting failed container=" + container.name()
                + " pod=" + pass.describePod();
        return Optional.of(stage.blocked(new Obstacle(CRASH_LOOP, message), exit.atMillis() + delay));
    }

    /**
     * The status shows a back-off only from the next pass on. That comes with a probe's next tick, the next periodic sync, or
     * else just before the restart.
     */
    private long nextPassInBackOff(PodContainer container, long endsAtMillis) {
        long period = container.worker().probes().stream()
                .mapToLong(probe -> probe.periodMillis(container))
                .reduce(settings.millis(TimerSetting.KUBELET_SYNC), Math::min);
        long now = container.pass().now;
        return Math.max(now + 1, Math.min(now + period, endsAtMillis - RELIST_MILLIS));
    }

    /** Why the run that ended so never got going, if it did not. */
    static Optional<Obstacle> failureToStart(PodContainer container, Exit exit) {
        if (exit.reason().equals(Exit.START_ERROR)) {
            return Optional.of(new Obstacle("RunContainerError", exit.message()));
        }
        return container.worker().hasFailedHook()
                ? Optional.of(new Obstacle("PostStartHookError", ""))
                : Optional.empty();
    }

    private ContainerStage create(PodContainer container, ContainerStage.Creating stage) {
        Optional<Registry.Key> image = puller.cached(container);
        if (image.isEmpty()) {
            return stage.startOver();
        }
        try {
            return start(container, stage, configs.of(container, image.get()));
        } catch (Blocked blocked) {
            container.warn("Failed", "Error: " + blocked.obstacle().message());
            return stage.blocked(blocked.obstacle(), container.pass().now + RETRY_MILLIS);
        }
    }

    private ContainerStage start(PodContainer container, ContainerStage.Creating stage, ContainerConfig config) {
        PodPass pass = container.pass();
        container.exit().ifPresent(exit -> {
            state.restarts++;
            container.worker().noteRestart(exit, pass.now, settings);
        });
        container.note("Created", "Created container: " + container.name());
        pass.callRuntime("StartContainer", pass.pod.name() + "/" + container.name());
        ContainerRun run = runtime.startContainer(pass.sandbox().orElseThrow(), config);
        Exit exit = run.exit().orElse(null);
        if (exit != null && exit.reason().equals(Exit.START_ERROR)) {
            container.warn("Failed", "Error: " + exit.message());
            return stage.blocked(failureToStart(container, exit).orElseThrow(), pass.now + RELIST_MILLIS);
        }
        container.note("Started", "Started container " + container.name());
        container.worker().noteStart(container.spec());
        if (exit != null) {
            return new ContainerStage.Idle(pass.now + RELIST_MILLIS, null);
        }
        return stage.started(handlers.startHook(container, "postStart", pass.now + UNSEEN_MILLIS));
    }
}
