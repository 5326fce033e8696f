package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.List;

/** Takes a Pod from admission, through its volumes, sandbox and containers, to its end. */
final class PodLifecycle {
    /** What the runtime and the network plugin take. Ours, and short. */
    private static final int SANDBOX_MILLIS = 400;

    private static final int SANDBOX_JITTER_MILLIS = 300;

    /** pkg/util/goroutinemap/exponentialbackoff: 500 ms, doubling to 2m2s. */
    private static final long FIRST_MOUNT_RETRY_MILLIS = 500;

    private static final long LAST_MOUNT_RETRY_MILLIS = 122_000;

    private final Fleet fleet;
    private final PodVolumes volumes;
    private final ContainerStarter starter;
    private final Sandboxes sandboxes;

    PodLifecycle(Fleet fleet, PodVolumes volumes, Sandboxes sandboxes, ContainerStarter starter) {
        this.fleet = fleet;
        this.volumes = volumes;
        this.sandboxes = sandboxes;
        this.starter = starter;
    }

    void advance(PodPass pass) {
        PodWorker worker = pass.worker;
        pass.containers().forEach(ContainerStopper::noticeExit);
        if (!worker.isEnding()) {
            checkDeadline(pass);
        }
        if (worker.stage != PodWorker.Stage.STOPPED && mustStop(pass)) {
            stop(pass);
            return;
        }
        if (worker.stage == PodWorker.Stage.MOUNTING && pass.hasReached(worker.stageDueAtMillis)) {
            mount(pass);
        }
        if (worker.stage == PodWorker.Stage.CREATING_SANDBOX && pass.hasReached(worker.stageDueAtMillis)) {
            sandboxes.create(pass);
            worker.stage = PodWorker.Stage.RUNNING;
        }
        if (!worker.isEnding()) {
            Resizer.advance(pass);
        }
        if (worker.stage == PodWorker.Stage.RUNNING) {
            runContainers(pass);
        }
    }

    private static void checkDeadline(PodPass pass) {
        long seconds = pass.pod.spec().longInteger("activeDeadlineSeconds", 0);
        if (seconds > 0
                && pass.worker.failure == null
                && pass.hasReached(pass.worker.admittedAtMillis + seconds * 1000)) {
            String message = "Pod was active on the node longer than the specified deadline";
            pass.worker.failure = new Obstacle("DeadlineExceeded", message);
            pass.record("", "Normal", "DeadlineExceeded", message);
            pass.decide(
                    "Stopping the Pod: its " + seconds + " s have passed",
                    JsonObject.of("activeDeadlineSeconds", seconds));
        }
    }

    private static boolean mustStop(PodPass pass) {
        return pass.worker.isEnding()
                || pass.worker.goneFromApi
                || pass.worker.failure != null
                || pass.pod.isTerminating()
                || pass.pod.isFinished()
                || pass.all(PodContainer.Role.APP, PodContainer::isFinished)
                || pass.any(PodContainer.Role.INIT, init -> init.isFinished() && !init.hasSucceeded());
    }

    private void mount(PodPass pass) {
        PodWorker worker = pass.worker;
        try {
            volumes.mount(pass);
            sandboxes.prepareClaims(pass);
            worker.obstacle = null;
            worker.mountFailures = 0;
            worker.stage = PodWorker.Stage.CREATING_SANDBOX;
            worker.stageDueAtMillis =
                    pass.now + SANDBOX_MILLIS + fleet.kernel.random("kubelet").nextInt(SANDBOX_JITTER_MILLIS);
            pass.callRuntime("RunPodSandbox", pass.pod.name());
        } catch (Blocked blocked) {
            worker.obstacle = blocked.obstacle();
            pass.warn(blocked.obstacle().reason(), blocked.obstacle().message());
            long delay = FIRST_MOUNT_RETRY_MILLIS << Math.min(worker.mountFailures++, 10);
            worker.stageDueAtMillis = pass.now + Math.min(delay, LAST_MOUNT_RETRY_MILLIS);
            pass.comeBackAt(worker.stageDueAtMillis);
        }
    }

    /** Containers start in order. One that fails to start holds up the rest only if it is an init container. */
    private void runContainers(PodPass pass) {
        boolean initialized = pass.any(PodContainer.Role.APP, PodContainer::hasRunInThisSandbox);
        boolean mayStart = true;
        for (PodContainer container : pass.containers()) {
            if (container.running().isPresent()) {
                ContainerStopper.supervise(container);
            } else if ((mayStart || container.role() == PodContainer.Role.EPHEMERAL) && !container.isFinished()) {
                starter.advance(container);
            }
            boolean initializes =
                    container.role() == PodContainer.Role.INIT || container.role() == PodContainer.Role.SIDECAR;
            boolean holdsUp = (initializes && !initialized)
                    ? !container.hasMadeWay()
                    : container.worker().isStarting();
            mayStart &= !holdsUp;
        }
    }

    /** Sidecars outlive the other containers, and then stop one by one in reverse order. */
    private void stop(PodPass pass) {
        beginStopping(pass);
        boolean othersRun = false;
        List<PodContainer> order = new ArrayList<>(
                pass.containers(PodContainer.Role.INIT, PodContainer.Role.APP, PodContainer.Role.EPHEMERAL));
        order.addAll(Lists.reverse(pass.containers(PodContainer.Role.SIDECAR)));
        for (PodContainer container : order) {
            if (container.running().isPresent()) {
                ContainerStopper.begin(container, "Stopping container " + container.name(), pass.worker.killAtMillis);
                ContainerStopper.advance(container, container.role() == PodContainer.Role.SIDECAR && othersRun);
                othersRun = true;
            }
        }
        if (!othersRun) {
            pass.worker.stage = PodWorker.Stage.STOPPED;
            sandboxes.stop(pass);
            volumes.unmount(pass);
        }
    }

    /** A later deletion may shorten the grace period, but never lengthens it. */
    private static void beginStopping(PodPass pass) {
        PodWorker worker = pass.worker;
        long grace = worker.goneFromApi
                ? 0
                : pass.pod
                        .metadata()
                        .longInteger("deletionGracePeriodSeconds", ContainerStopper.graceSeconds(pass.pod));
        if (worker.stage != PodWorker.Stage.STOPPING) {
            stopWithin(pass, grace);
        } else if (grace < worker.graceSeconds) {
            worker.graceSeconds = grace;
            worker.killAtMillis = Math.min(worker.killAtMillis, ContainerStopper.deadline(pass.now, grace));
        }
    }

    static void stopWithin(PodPass pass, long graceSeconds) {
        pass.worker.stage = PodWorker.Stage.STOPPING;
        pass.worker.graceSeconds = graceSeconds;
        pass.worker.killAtMillis = ContainerStopper.deadline(pass.now, graceSeconds);
    }
}
