package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.ContainerStatus;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.Exit;
import java.util.Optional;

/** One container during a pass: its spec, the kubelet's memory of it, and its runs. */
record PodContainer(PodPass pass, Container spec, Role role, ContainerWorker worker) {
    enum Role {
        INIT("initContainers"),
        SIDECAR("initContainers"),
        APP("containers"),
        EPHEMERAL("ephemeralContainers");

        final String field;

        Role(String field) {
            this.field = field;
        }
    }

    String name() {
        return worker.name();
    }

    Optional<ContainerRun> latest() {
        return pass.sandbox().flatMap(sandbox -> sandbox.latest(name()));
    }

    Optional<ContainerRun> previous() {
        return pass.sandbox().flatMap(sandbox -> sandbox.previous(name()));
    }

    Optional<ContainerRun> running() {
        return latest().filter(ContainerRun::isRunning);
    }

    /** How the latest run ended, if it has. */
    Optional<Exit> exit() {
        return latest().flatMap(ContainerRun::exit);
    }

    /** Whether its latest run was in the sandbox that the Pod has now. After a reboot, init containers run again. */
    boolean hasRunInThisSandbox() {
        return latest().filter(run ->
                        run.sandboxAttempt() == pass.sandbox().orElseThrow().attempt())
                .isPresent();
    }

    /** Whether the pass that stopped it is still starting it again, and so has yet to say anything of its end. */
    boolean isBeingReplaced(ContainerStatus reported) {
        return worker.stage().isStarting() && reported.state().isRunning();
    }

    boolean isStarted() {
        return running().isPresent() && !worker.isInPostStart() && worker.passes(ProbeKind.STARTUP);
    }

    boolean hasSucceeded() {
        return exit().filter(exit -> exit.code() == 0).isPresent();
    }

    boolean isReady() {
        return switch (role) {
            case INIT -> hasSucceeded();
            case SIDECAR, APP -> isStarted() && worker.passes(ProbeKind.READINESS);
            case EPHEMERAL -> false;
        };
    }

    /** Whether the containers after this init container or sidecar may start. */
    boolean hasMadeWay() {
        return hasRunInThisSandbox() && (role == Role.INIT ? hasSucceeded() : isStarted());
    }

    /** Whether it has ended and will not be started again. */
    boolean isFinished() {
        return exit().filter(exit -> !restartsAfter(exit)).isPresent();
    }

    private boolean restartsAfter(Exit exit) {
        if (role == Role.EPHEMERAL || worker.isBeingReplaced()) {
            return worker.isBeingReplaced();
        }
        String policy = role == Role.SIDECAR ? "Always" : pass.pod.restartPolicy();
        if (exit.code() != 0) {
            return !policy.equals("Never");
        }
        return role == Role.INIT ? !hasRunInThisSandbox() : policy.equals("Always");
    }

    void note(String reason, String message) {
        pass.record(fieldPath(), "Normal", reason, message);
    }

    void warn(String reason, String message) {
        pass.record(fieldPath(), "Warning", reason, message);
    }

    void decide(String message, JsonObject data) {
        pass.decide(message, data.with("container", name()));
    }

    private String fieldPath() {
        return "spec." + role.field + "{" + name() + "}";
    }
}
