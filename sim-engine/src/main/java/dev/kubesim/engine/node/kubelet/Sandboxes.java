package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.runtime.RuntimeService;
import dev.kubesim.engine.node.runtime.SandboxConfig;
import java.util.SortedMap;
import java.util.TreeMap;

/** Gives Pods their sandboxes, each with its devices and an address. */
final class Sandboxes {
    /** What the runtime and the network plugin take. Ours, and short. */
    private static final int CREATION_MILLIS = 400;

    private static final int JITTER_MILLIS = 300;

    /** By node, the offset in its range of the address that was last given out. */
    private record State(SortedMap<String, Integer> lastOffsets) {}

    private final Kernel kernel;
    private final RuntimeService runtime;
    private final Claims claims;
    private final SortedMap<String, Integer> lastOffsets;

    Sandboxes(Kernel kernel, RuntimeService runtime, Claims claims) {
        this.kernel = kernel;
        this.runtime = runtime;
        this.claims = claims;
        this.lastOffsets = kernel.state("kubelet-addresses", State.class, () -> new State(new TreeMap<>()))
                .lastOffsets();
    }

    /** Returns the time at which to {@link #create} it. */
    long begin(PodPass pass) throws Blocked {
        claims.prepare(pass);
        pass.callRuntime("RunPodSandbox", pass.pod.name());
        return pass.now + CREATION_MILLIS + kernel.random("kubelet").nextInt(JITTER_MILLIS);
    }

    void create(PodPass pass) {
        if (pass.sandbox().isPresent()) {
            pass.record("", "Normal", "SandboxChanged", "Pod sandbox changed, it will be killed and re-created.");
        }
        Pod pod = pass.pod;
        String ip = pod.usesHostNetwork() ? pass.kubelet.machine().address() : takeAddress(pass.kubelet);
        boolean guaranteed = pod.qosClass().equals("Guaranteed");
        runtime.runSandbox(
                new SandboxConfig(pod.uid(), pod.key(), pod.nodeName(), NetworkFiles.hostname(pod), ip, guaranteed));
    }

    void stop(PodPass pass) {
        pass.sandbox().ifPresent(sandbox -> {
            pass.callRuntime("StopPodSandbox", pass.pod.name());
            runtime.stopSandbox(sandbox);
        });
        claims.release(pass);
    }

    void remove(PodPass pass) {
        runtime.removeSandbox(pass.pod.uid());
    }

    /** A range has more addresses than its node may have Pods, but force-deleted Pods linger for a moment. */
    private String takeAddress(Kubelet kubelet) {
        PodRange range = kubelet.config().podRange();
        int offset = lastOffsets.getOrDefault(kubelet.name(), PodRange.GATEWAY);
        for (int tried = 0; tried < range.size(); tried++) {
            offset = range.offsetAfter(offset);
            if (runtime.sandboxAt(range.address(offset)).isEmpty()) {
                break;
            }
        }
        lastOffsets.put(kubelet.name(), offset);
        return range.address(offset);
    }
}
