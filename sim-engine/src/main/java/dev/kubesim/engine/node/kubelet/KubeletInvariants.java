package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Invariant;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.Host;
import dev.kubesim.engine.node.runtime.Sandbox;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** What must hold of the kubelets and the runtime after every step. */
final class KubeletInvariants {
    private final Fleet fleet;
    private final PodVolumes volumes;

    KubeletInvariants(Fleet fleet, PodVolumes volumes) {
        this.volumes = volumes;
        this.fleet = fleet;
    }

    List<Invariant> all() {
        return List.of(
                this::containersRunOnlyForLivePods,
                this::addressesAreUnique,
                this::cpuStaysWithinLimits,
                volumes::checkCopies);
    }

    private void containersRunOnlyForLivePods(Consumer<String> violations) {
        for (Sandbox sandbox : fleet.runtime.sandboxes()) {
            PodWorker worker = fleet.worker(sandbox.podUid());
            if (worker == null) {
                violations.accept("the sandbox of " + sandbox.podKey() + " has outlived its kubelet's worker");
            } else if (!sandbox.running().isEmpty()
                    && (worker.stage == PodWorker.Stage.STOPPED
                            || !fleet.node(sandbox.node()).isOn())) {
                violations.accept(
                        "a container of " + sandbox.podKey() + " runs although its Pod has stopped or its node is off");
            }
        }
    }

    private void addressesAreUnique(Consumer<String> violations) {
        Set<String> taken = new TreeSet<>();
        for (Sandbox sandbox : fleet.runtime.sandboxes()) {
            if (sandbox.isUp() && !sandbox.ip().equals(fleet.node(sandbox.node()).ip) && !taken.add(sandbox.ip())) {
                violations.accept("two Pods have the address " + sandbox.ip());
            }
        }
    }

    private void cpuStaysWithinLimits(Consumer<String> violations) {
        for (Sandbox sandbox : fleet.runtime.sandboxes()) {
            for (ContainerRun run : sandbox.running()) {
                if (run.cgroup().cpuLimitMillis() > 0
                        && run.usage().grantedCpuMillis() > run.cgroup().cpuLimitMillis()) {
                    violations.accept(
                            "container " + run.name() + " of " + sandbox.podKey() + " gets more CPU than its limit");
                }
            }
        }
        for (String node : fleet.nodes().keySet()) {
            Host host = fleet.runtime.host(node).orElseThrow();
            if (host.usage().grantedCpuMillis() > host.cpuMillis()) {
                violations.accept("node " + node + " gives out more CPU than it has");
            }
        }
    }
}
