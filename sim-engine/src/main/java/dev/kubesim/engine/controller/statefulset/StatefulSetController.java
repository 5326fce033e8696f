package dev.kubesim.engine.controller.statefulset;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Pacing;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.controller.workload.Ownership;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.StatefulSet;
import java.util.List;

/** Keeps one Pod for each of a StatefulSet's ordinals. */
public final class StatefulSetController implements Controller {
    @Override
    public String name() {
        return "statefulset-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(
                Watch.self(StatefulSet.KIND),
                Watch.toOwner(Kinds.POD, StatefulSet.KIND),
                Ownership.watchOrphans(Kinds.POD, StatefulSet.KIND));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        return api.find(StatefulSet.KIND, key)
                .filter(set -> !set.isTerminating())
                .map(set -> Pacing.paced(
                        set.isObserved() ? set.actualReplicas() : 0, api.now(), () -> new Ordinals(set, api).sync()))
                .orElse(Outcome.done());
    }
}
