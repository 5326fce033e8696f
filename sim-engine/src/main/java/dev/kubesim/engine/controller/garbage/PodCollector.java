package dev.kubesim.engine.controller.garbage;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.controller.workload.PodControl;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Taint;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Removes the Pods whose end no kubelet will ever confirm. Its keys are node names, and "" for unscheduled Pods. */
public final class PodCollector implements Controller {
    private static final String NAME = "pod-garbage-collector";

    /** Kubernetes' quarantineTime, in which a node that was deleted may register again. */
    private static final long QUARANTINE_MILLIS = 40_000;

    /** Kubernetes' gcCheckPeriod. */
    private static final long PERIOD_MILLIS = 20_000;

    private record State(SortedMap<String, Long> missingSince) {}

    private final State state;

    public PodCollector(Kernel kernel) {
        state = kernel.state(NAME, State.class, () -> new State(new TreeMap<>()));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Watch> watches() {
        return List.of(
                new Watch(Kinds.NODE, (change, store, keys) -> {
                    if (change.changed(json -> isOutOfService(new Node(json)))) {
                        keys.accept(change.key());
                    }
                }),
                new Watch(Kinds.POD, (change, store, keys) -> {
                    Pod pod = new Pod(change.latest());
                    if (!change.isDeletion()
                            && change.changed(
                                    json -> List.of(new Pod(json).nodeName(), new Pod(json).isTerminating()))) {
                        ObjectKey node = ObjectKey.clusterScoped(pod.nodeName());
                        if (pod.isBound()
                                ? store.find(Kinds.NODE, node)
                                        .map(PodCollector::isOutOfService)
                                        .orElse(true)
                                : pod.isTerminating()) {
                            keys.accept(node);
                        }
                    }
                }));
    }

    private static boolean isOutOfService(Node node) {
        return !node.isReady()
                && node.taints().stream().anyMatch(taint -> taint.key().equals(Taint.OUT_OF_SERVICE));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        Optional<Node> node = api.find(Kinds.NODE, key);
        if (node.isPresent() || key.name().isEmpty()) {
            state.missingSince().remove(key.name());
            if (node.map(PodCollector::isOutOfService).orElse(true)) {
                String why = node.isPresent() ? "its node is out of service" : "it was deleted before it had a node";
                api.podsOn(key.name()).stream().filter(Pod::isTerminating).forEach(pod -> remove(pod, why, api));
            }
            return Outcome.done();
        }
        long noticedMillis = state.missingSince()
                .computeIfAbsent(key.name(), unused -> (api.now() / PERIOD_MILLIS + 1) * PERIOD_MILLIS);
        // The first check after the quarantine.
        long dueMillis = noticedMillis + QUARANTINE_MILLIS + PERIOD_MILLIS;
        if (api.now() < dueMillis) {
            return Outcome.requeueAt(dueMillis);
        }
        for (Pod pod : api.podsOn(key.name())) {
            Pod marked = pod.isFinished()
                    ? pod
                    : PodControl.markDisrupted(pod, "DeletionByPodGC", "PodGC: node no longer exists", api);
            remove(marked, "its node, " + key.name() + ", does not exist", api);
        }
        state.missingSince().remove(key.name());
        return Outcome.done();
    }

    private static void remove(Pod pod, String why, Api api) {
        if (!pod.isFinished()) {
            api.updateStatus(Kinds.POD, pod, pod.status().with("phase", "Failed"));
            api.decide(pod, "Marked it as failed and removed it: " + why, JsonObject.of("node", pod.nodeName()));
        }
        api.delete(Kinds.POD, pod, JsonObject.of("gracePeriodSeconds", 0));
    }
}
