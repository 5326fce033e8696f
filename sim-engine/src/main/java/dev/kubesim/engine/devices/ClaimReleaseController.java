package dev.kubesim.engine.devices;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResourceClaim;
import dev.kubesim.engine.model.ResourceClaim;
import java.util.List;
import java.util.Optional;

/** Takes Pods that have ended off their claims, frees the devices with the last, and deletes a template's claims. */
final class ClaimReleaseController implements Controller {
    @Override
    public String name() {
        return "resource-claim-release-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(Watch.self(ResourceClaim.KIND), new Watch(Kinds.POD, (change, store, keys) -> {
            Pod pod = new Pod(change.latest());
            if (change.isDeletion() || isDone(pod)) {
                PodResourceClaim.keysOf(pod).forEach(keys);
            }
        }));
    }

    private static boolean isDone(Pod pod) {
        return pod.isFinished() || (pod.isTerminating() && !pod.isBound());
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        api.find(ResourceClaim.KIND, key).ifPresent(claim -> sync(claim, api));
        return Outcome.done();
    }

    private static void sync(ResourceClaim found, Api api) {
        List<JsonObject> remaining = found.consumers().stream()
                .filter(consumer -> !ResourceClaim.isPod(consumer)
                        || pod(found, consumer, api).filter(pod -> !isDone(pod)).isPresent())
                .toList();
        ResourceClaim claim = found;
        if (remaining.size() < found.consumers().size() || (remaining.isEmpty() && found.isTerminating())) {
            claim = api.updateStatus(ResourceClaim.KIND, found, found.statusWithOnly(remaining));
        }
        if (found.isAllocated() && !claim.isAllocated()) {
            List<String> devices = Lists.transform(
                    found.holdings(), holding -> holding.device().toString());
            api.decide(
                    claim,
                    "Released " + devices + ", since no Pod uses " + claim.key() + " any more",
                    JsonObject.of("devices", devices));
        }
        if (!claim.isAllocated() && claim.finalizers().contains(ResourceClaim.FINALIZER)) {
            api.update(ResourceClaim.KIND, claim.withProtection(false));
        }
        boolean ownerIsDone = found.controller()
                .filter(owner -> owner.kind().equals("Pod"))
                .flatMap(owner -> pod(found, owner.json(), api))
                .filter(ClaimReleaseController::isDone)
                .isPresent();
        if (remaining.isEmpty() && ownerIsDone) {
            api.delete(ResourceClaim.KIND, claim);
        }
    }

    private static Optional<Pod> pod(ResourceClaim claim, JsonObject reference, Api api) {
        return api.find(Kinds.POD, new ObjectKey(claim.namespace(), reference.string("name")))
                .filter(pod -> pod.uid().equals(reference.string("uid")));
    }
}
