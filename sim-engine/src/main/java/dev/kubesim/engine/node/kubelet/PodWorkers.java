package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.kernel.MessageKind;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;

/** Gives each bound Pod a worker, runs its passes, and tells the API server what came of them. */
final class PodWorkers {
    /** How long a change takes to reach a kubelet. Ours. */
    private static final long WATCH_MILLIS = 10;

    /** Ours. It paces a ReplicaSet that keeps sending Pods to a node that keeps refusing them. */
    private static final long REFUSAL_MILLIS = 1000;

    private final Fleet fleet;
    private final PodVolumes volumes;
    private final PodLifecycle lifecycle;

    PodWorkers(Fleet fleet, PodVolumes volumes, PodLifecycle lifecycle) {
        this.fleet = fleet;
        this.volumes = volumes;
        this.lifecycle = lifecycle;
    }

    void noteChange(Change change) {
        Pod pod = new Pod(change.latest());
        if (!change.isDeletion() && Component.isKubelet(change, pod.nodeName())) {
            return;
        }
        NodeAgent node = fleet.nodes().get(pod.nodeName());
        if (node == null || !fleet.isConnected(node)) {
            return;
        }
        fleet.kernel.feed().message(MessageKind.WATCH, "apiserver", "kubelet/" + node.name, () -> "Pod " + pod.key());
        notice(pod);
    }

    /** Looks at every Pod of a node that was off or cut off. */
    void catchUp(NodeAgent node) {
        node.podUids.forEach(uid -> fleet.wake(Wakeup.Task.SYNC, uid, fleet.now()));
        if (fleet.isConnected(node)) {
            fleet.store.podsOn(node.name).forEach(this::notice);
        }
    }

    private void notice(Pod pod) {
        if (fleet.worker(pod.uid()) != null) {
            fleet.wake(Wakeup.Task.SYNC, pod.uid(), fleet.now() + WATCH_MILLIS);
        } else {
            fleet.wake(Wakeup.Task.ADMIT, pod.key().toString(), fleet.now() + WATCH_MILLIS);
        }
    }

    void admit(ObjectKey key) {
        Pod pod = fleet.store.find(Kinds.POD, key).orElse(null);
        NodeAgent node = pod == null ? null : fleet.nodes().get(pod.nodeName());
        if (pod == null || node == null || !fleet.isConnected(node) || fleet.worker(pod.uid()) != null) {
            return;
        }
        PodWorker worker = new PodWorker();
        worker.admittedAtMillis = fleet.now();
        see(worker, pod);
        fleet.addWorker(node, pod.uid(), worker);
        PodPass pass = new PodPass(fleet, worker);
        Obstacle refusal = pod.isActive() ? Admission.refusal(pass).orElse(null) : null;
        if (refusal != null || pod.isFinished()) {
            worker.stage = PodWorker.Stage.STOPPED;
            worker.refused = true;
            worker.failure = refusal;
        } else {
            volumes.follow(pod);
            PullSecrets.warnOfMissing(pass);
        }
        if (refusal != null) {
            pass.warn(refusal.reason(), refusal.message().replace("Pod was rejected: ", ""));
            pass.decide(refusal.message(), JsonObject.of("reason", refusal.reason()));
            fleet.wake(Wakeup.Task.SYNC, pod.uid(), fleet.now() + REFUSAL_MILLIS);
        } else {
            sync(worker);
        }
    }

    void sync(PodWorker worker) {
        NodeAgent node = fleet.node(worker.pod().nodeName());
        if (!node.isOn()) {
            return;
        }
        if (fleet.isConnected(node)) {
            reread(worker);
        }
        PodPass pass = new PodPass(fleet, worker);
        lifecycle.advance(pass);
        if (pass.canReachApi()) {
            report(pass);
        }
        if (worker.goneFromApi && worker.stage == PodWorker.Stage.STOPPED) {
            forget(pass);
        } else if (pass.nextMillis() != Long.MAX_VALUE) {
            fleet.wake(Wakeup.Task.SYNC, pass.pod.uid(), pass.nextMillis());
        }
    }

    private void reread(PodWorker worker) {
        Pod before = worker.pod();
        Pod now = fleet.store
                .find(Kinds.POD, before.key())
                .filter(found -> found.uid().equals(before.uid()))
                .orElse(null);
        if (now == null) {
            worker.goneFromApi = true;
            return;
        }
        see(worker, now);
        boolean changed = !now.labels().equals(before.labels())
                || !now.annotations().equals(before.annotations())
                || !now.spec().equals(before.spec());
        if ((changed || worker.refreshMissed) && worker.stage != PodWorker.Stage.STOPPED) {
            volumes.refreshAtNextSync(worker);
        }
    }

    private static void see(PodWorker worker, Pod pod) {
        boolean hasSameSpec = !worker.seen.isEmpty() && worker.pod().spec().matches(pod.spec());
        worker.seen = pod.json();
        if (hasSameSpec) {
            return;
        }
        for (Container spec : Iterables.concat(pod.initContainers(), pod.containers(), pod.ephemeralContainers())) {
            if (worker.container(spec.name()).isEmpty()) {
                ContainerWorker container = new ContainerWorker();
                container.name = spec.name();
                container.image = spec.image();
                container.allocated = spec.json().object("resources");
                worker.containers.add(container);
            }
        }
    }

    /** A real pass blocks while it makes a sandbox or a container, so nothing new is reported during that. */
    private void report(PodPass pass) {
        PodWorker worker = pass.worker;
        boolean blocked = worker.stage == PodWorker.Stage.CREATING_SANDBOX
                || (worker.stage == PodWorker.Stage.RUNNING
                        && !pass.hasNews()
                        && worker.containers.stream().anyMatch(ContainerWorker::isStarting));
        Api api = fleet.api(pass.node);
        try {
            JsonObject status = blocked && worker.reported ? pass.pod.status() : PodStatuses.of(pass);
            if (!status.equals(pass.pod.status())) {
                worker.seen = api.updateStatus(Kinds.POD, pass.pod, status).json();
            }
            worker.reported = true;
            if (worker.stage == PodWorker.Stage.STOPPED && pass.pod.isTerminating()) {
                api.delete(Kinds.POD, pass.pod, JsonObject.of("gracePeriodSeconds", 0));
            }
        } catch (ApiException refusal) {
            pass.decide("Could not report the Pod's status: " + refusal.getMessage(), JsonObject.EMPTY);
            pass.comeBackAt(pass.now + ContainerStarter.RETRY_MILLIS);
        }
    }

    private void forget(PodPass pass) {
        String uid = pass.pod.uid();
        fleet.removeWorker(pass.node, uid);
        fleet.runtime.forget(uid);
        fleet.schedule(Wakeup.Task.SYNC, uid, Long.MAX_VALUE);
        fleet.schedule(Wakeup.Task.PROBE, uid, Long.MAX_VALUE);
    }

    /** After a power cut each Pod starts again from its volumes, and what was being stopped has stopped. */
    void reboot(NodeAgent node) {
        for (PodWorker worker : fleet.workersOn(node)) {
            volumes.emptyMemoryVolumes(worker.pod());
            new PodPass(fleet, worker).containers().forEach(ContainerStopper::noticeExit);
            for (ContainerWorker container : worker.containers) {
                container.enter(ContainerWorker.Stage.IDLE, 0);
                container.restarts = BackOff.NONE;
                container.pulls = BackOff.NONE;
                container.obstacle = null;
            }
            if (!worker.isEnding()) {
                worker.stage = PodWorker.Stage.MOUNTING;
                worker.stageDueAtMillis = 0;
                worker.reported = false;
            }
        }
    }
}
