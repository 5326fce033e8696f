package dev.kubesim.engine.controller.daemonset;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Pacing;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.controller.workload.Ownership;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.DaemonSet;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.ObjectKey;
import java.util.List;

/** Keeps one Pod of a DaemonSet on each node that it fits. The scheduler does the binding, steered by an affinity. */
public final class DaemonSetController implements Controller {
    private final FailureBackOff backOff;

    public DaemonSetController(Kernel kernel) {
        this.backOff = kernel.state("daemonset-back-off", FailureBackOff.class, FailureBackOff::new);
    }

    @Override
    public String name() {
        return "daemonset-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(
                Watch.self(DaemonSet.KIND),
                Watch.toOwner(Kinds.POD, DaemonSet.KIND),
                Ownership.watchOrphans(Kinds.POD, DaemonSet.KIND),
                new Watch(Kinds.NODE, (change, store, keys) -> {
                    if (change.changed(json -> List.of(new Node(json).labels(), new Node(json).taints()))) {
                        store.list(DaemonSet.KIND).stream()
                                .filter(set -> change.isDeletion() || hasWorkOn(set, new Node(change.latest()), store))
                                .forEach(set -> keys.accept(set.key()));
                    }
                }));
    }

    /** As in Kubernetes, a new NoSchedule taint alone wakes nothing, so the status shows it only on a later pass. */
    private static boolean hasWorkOn(DaemonSet set, Node node, StoreReader store) {
        store.meter().note(2000 + 50 * set.spec().valueCount());
        DaemonTemplate template = DaemonTemplate.of(set, "");
        return store.podsOn(node.name()).stream().anyMatch(pod -> pod.isControlledBy(set))
                ? !template.mayStayOn(node)
                : template.shouldStartOn(node) || set.status().integer("numberUnavailable") > 0;
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        backOff.forgetOld(api.now());
        return api.find(DaemonSet.KIND, key)
                .filter(set -> !set.isTerminating())
                .map(set -> Pacing.paced(
                        set.isObserved() ? api.count(Kinds.NODE) : 0,
                        api.now(),
                        () -> new Daemons(set, backOff, api).sync()))
                .orElse(Outcome.done());
    }
}
