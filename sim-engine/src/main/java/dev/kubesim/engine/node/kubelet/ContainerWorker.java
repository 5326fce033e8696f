package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.runtime.Exit;
import java.util.List;
import java.util.Optional;

/** What a kubelet remembers of one container, across its restarts. */
final class ContainerWorker {
    private String name = "";
    private ContainerStage stage = ContainerStage.fresh();

    /** The image that the back-offs and the latest run are for, as the spec named it. */
    private String image = "";

    private BackOff restarts = BackOff.NONE;
    private BackOff pulls = BackOff.NONE;
    private JsonObject allocated = JsonObject.EMPTY;
    private boolean replacing;

    /** Whether the postStart hook of its latest run failed. */
    private boolean hookFailed;

    private List<Probe> probes = List.of();

    private ContainerWorker() {}

    static ContainerWorker of(Container spec) {
        ContainerWorker worker = new ContainerWorker();
        worker.name = spec.name();
        worker.image = spec.image();
        worker.allocate(spec);
        return worker;
    }

    String name() {
        return name;
    }

    ContainerStage stage() {
        return stage;
    }

    /** Takes a stage that the present one has made. */
    void enter(ContainerStage next) {
        stage = next;
    }

    /** Whether a real kubelet would still be in the call that starts it, which also kills it if its hook fails. */
    boolean isInPostStart() {
        return stage instanceof ContainerStage.PostStart || (hookFailed && isStopping());
    }

    void noteHookFailure() {
        hookFailed = true;
    }

    boolean hasFailedHook() {
        return hookFailed;
    }

    boolean isKilledByProbe() {
        return probes.stream().anyMatch(Probe::demandsRestart);
    }

    /**
     * The pass that kills a container for a probe starts it again too, whatever its exit code. It holds the back-off against
     * the exit before, since it has not seen this one: so the first few kills cost no wait, and then about every other.
     */
    void noteKill(Optional<Exit> before, long nowMillis, Settings settings) {
        if (before.isEmpty()) {
            replacing = true;
        } else if (restarts.endAfter(before.get().atMillis()) <= nowMillis) {
            restarts = restarts.next(before.get().atMillis(), nowMillis, settings);
            replacing = true;
        }
    }

    boolean isStopping() {
        return stage instanceof ContainerStage.Stopping;
    }

    boolean hasImageOf(Container spec) {
        return image.equals(spec.image());
    }

    /** A new image owes nothing to the failures of the old one. */
    void takeImageOf(Container spec) {
        image = spec.image();
        forgetFailures();
    }

    BackOff restarts() {
        return restarts;
    }

    BackOff pulls() {
        return pulls;
    }

    void notePull() {
        pulls = BackOff.NONE;
    }

    void notePullFailure(long nowMillis, Settings settings) {
        pulls = pulls.next(nowMillis, nowMillis, settings);
    }

    /** The kubelet stops it in order to start it anew, which no restart policy or back-off holds up. */
    void markForReplacement() {
        replacing = true;
    }

    boolean isBeingReplaced() {
        return replacing;
    }

    /** It is about to start again after this exit. */
    void noteRestart(Exit exit, long nowMillis, Settings settings) {
        if (!replacing) {
            restarts = restarts.next(exit.atMillis(), nowMillis, settings);
        }
        replacing = false;
    }

    /** The resources that the kubelet has granted, which lag behind the spec while a resize waits. */
    JsonObject allocated() {
        return allocated;
    }

    boolean hasResourcesOf(Container spec) {
        return allocated.equals(spec.json().object("resources"));
    }

    void allocate(Container spec) {
        allocated = spec.json().object("resources");
    }

    /** Those of the latest run. */
    List<Probe> probes() {
        return probes;
    }

    void noteStart(Container spec) {
        hookFailed = false;
        probes = Probe.allOf(spec, probes);
    }

    boolean passes(ProbeKind kind) {
        for (Probe probe : probes) {
            if (probe.kind() == kind) {
                return probe.isPassing();
            }
        }
        return true;
    }

    void reboot() {
        stage = ContainerStage.fresh();
        forgetFailures();
    }

    private void forgetFailures() {
        restarts = BackOff.NONE;
        pulls = BackOff.NONE;
    }
}
