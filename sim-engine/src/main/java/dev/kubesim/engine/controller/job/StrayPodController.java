package dev.kubesim.engine.controller.job;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import java.util.List;

/** Takes the tracking finalizer off a Pod that no running Job will ever count. */
public final class StrayPodController implements Controller {
    @Override
    public String name() {
        return "job-tracking-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(
                new Watch(Kinds.POD, (change, store, keys) -> {
                    if (isStray(new Pod(change.latest()), store)) {
                        keys.accept(change.key());
                    }
                }),
                new Watch(Job.KIND, (change, store, keys) -> {
                    if (change.isDeletion()) {
                        store.ownedBy(new Job(change.latest()), Kinds.POD).stream()
                                .filter(JobPods::isTracked)
                                .forEach(pod -> keys.accept(pod.key()));
                    }
                }));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        api.find(Kinds.POD, key).filter(pod -> isStray(pod, api)).ifPresent(pod -> JobPods.release(pod, api));
        return Outcome.done();
    }

    private static boolean isStray(Pod pod, StoreReader store) {
        return JobPods.isTracked(pod)
                && pod.controller()
                        .flatMap(owner -> store.find(Job.KIND, new ObjectKey(pod.namespace(), owner.name())))
                        .filter(job -> pod.isControlledBy(job) && !job.isFinished())
                        .isEmpty();
    }
}
