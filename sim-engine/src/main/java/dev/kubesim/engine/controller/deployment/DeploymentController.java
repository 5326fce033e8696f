package dev.kubesim.engine.controller.deployment;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.controller.workload.Ownership;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.ReplicaSet;
import java.util.List;

/** Takes one step of a Deployment's rollout or scaling on each pass. */
public final class DeploymentController implements Controller {
    static final String NAME = "deployment-controller";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Watch> watches() {
        return List.of(
                Watch.self(Deployment.KIND),
                Watch.toOwner(ReplicaSet.KIND, Deployment.KIND),
                Ownership.watchOrphans(ReplicaSet.KIND, Deployment.KIND),
                new Watch(Kinds.POD, Recreate::wakeWhenPodEnds));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        return api.find(Deployment.KIND, key)
                .map(deployment -> sync(new Rollout(deployment, api)))
                .orElse(Outcome.done());
    }

    private static Outcome sync(Rollout rollout) {
        Deployment deployment = rollout.deployment();
        DeploymentStatus status = rollout.status();
        if (deployment.isTerminating()) {
            status.writeCounts();
            return Outcome.done();
        }
        status.notePause();
        rollout.refreshNewSet();
        if (deployment.isPaused() || rollout.isScalingEvent()) {
            Scaling.scale(rollout);
            if (deployment.isPaused()) {
                rollout.trimHistory();
            }
            status.writeCounts();
            return Outcome.done();
        }
        if (deployment.isRolling()) {
            RollingUpdate.step(rollout);
        } else {
            Recreate.step(rollout);
        }
        Outcome outcome = status.writeProgress();
        if (status.isComplete()) {
            rollout.trimHistory();
        }
        return outcome;
    }
}
