package dev.kubesim.engine.controller.nodelifecycle;

import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.StoreReader;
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
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Deletes a Pod from a node with a NoExecute taint, at once or when its tolerationSeconds have passed. */
public final class TaintEvictionController implements Controller {
    private static final String NAME = "taint-eviction-controller";
    private static final String EVENT_REASON = "TaintManagerEviction";
    private static final long FOR_EVER = Long.MAX_VALUE;

    /** Longer than any simulation, and short enough to add to a time. */
    private static final long LONGEST_SECONDS = 1L << 40;

    private record Countdown(String podUid, long startMillis) {}

    private record State(SortedMap<ObjectKey, Countdown> countdowns) {}

    private final State state;

    public TaintEvictionController(Kernel kernel) {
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
                    if (change.changed(json -> evicting(new Node(json)))) {
                        store.podsOn(change.key().name()).forEach(pod -> keys.accept(pod.key()));
                    }
                }),
                new Watch(Kinds.POD, (change, store, keys) -> {
                    if (change.changed(json -> json.get("spec"))
                            && (state.countdowns().containsKey(change.key())
                                    || !taintsUnder(new Pod(change.latest()), store)
                                            .isEmpty())) {
                        keys.accept(change.key());
                    }
                }));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        Optional<Pod> pod = api.find(Kinds.POD, key).filter(found -> !found.isTerminating());
        if (pod.isEmpty()) {
            state.countdowns().remove(key);
        }
        return pod.map(found -> sync(found, api)).orElse(Outcome.done());
    }

    private Outcome sync(Pod pod, Api api) {
        Optional<Taint> worst =
                taintsUnder(pod, api).stream().min(Comparator.comparingLong(taint -> toleratedSeconds(pod, taint)));
        long seconds = worst.map(taint -> toleratedSeconds(pod, taint)).orElse(FOR_EVER);
        if (seconds == FOR_EVER) {
            if (state.countdowns().remove(pod.key()) != null) {
                api.recordNormal(pod, EVENT_REASON, "Cancelling deletion of Pod " + pod.key());
                api.decide(pod, "Cancelled its eviction: no taint drives it off " + pod.nodeName(), JsonObject.EMPTY);
            }
            return Outcome.done();
        }
        String taint = worst.orElseThrow().toString();
        String why =
                (seconds == 0 ? "it does not tolerate " + taint : "it tolerates " + taint + " for " + seconds + " s");
        JsonObject data = JsonObject.of("node", pod.nodeName(), "taint", taint, "tolerationSeconds", seconds);
        Countdown countdown = state.countdowns().get(pod.key());
        if (countdown == null || !countdown.podUid().equals(pod.uid())) {
            countdown = new Countdown(pod.uid(), api.now());
            state.countdowns().put(pod.key(), countdown);
            if (seconds > 0) {
                api.decide(
                        pod,
                        "Will evict " + pod.name() + " from " + pod.nodeName() + " unless the taint goes: " + why,
                        data);
            }
        }
        long dueMillis = countdown.startMillis() + seconds * 1000;
        if (api.now() < dueMillis) {
            return Outcome.requeueAt(dueMillis);
        }
        api.recordNormal(pod, EVENT_REASON, "Marking for deletion Pod " + pod.key());
        PodControl.markDisrupted(pod, "DeletionByTaintManager", "Taint manager: deleting due to NoExecute taint", api);
        api.delete(Kinds.POD, pod);
        api.decide(pod, "Evicted " + pod.name() + " from " + pod.nodeName() + ": " + why, data);
        state.countdowns().remove(pod.key());
        return Outcome.done();
    }

    /** The first toleration that matches decides. */
    private static long toleratedSeconds(Pod pod, Taint taint) {
        return pod.tolerations().stream()
                .filter(toleration -> toleration.tolerates(taint))
                .findFirst()
                .map(toleration -> toleration.seconds().isPresent()
                        ? Longs.constrainToRange(toleration.seconds().getAsLong(), 0, LONGEST_SECONDS)
                        : FOR_EVER)
                .orElse(0L);
    }

    private static List<Taint> taintsUnder(Pod pod, StoreReader store) {
        return store.find(Kinds.NODE, ObjectKey.clusterScoped(pod.nodeName()))
                .map(TaintEvictionController::evicting)
                .orElse(List.of());
    }

    private static List<Taint> evicting(Node node) {
        return node.taints().stream().filter(Taint::evicts).toList();
    }
}
