package dev.kubesim.engine.controller.volume;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** Makes the claim of each generic ephemeral volume. The Pod owns it, so it goes when the Pod does. */
public final class EphemeralVolumeController implements Controller {
    @Override
    public String name() {
        return "ephemeral-volume-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(
                Watch.toOwner(PersistentVolumeClaim.KIND, Kinds.POD), new Watch(Kinds.POD, (change, store, keys) -> {
                    if (change.isCreation()
                            && !ephemeralVolumes(new Pod(change.latest())).isEmpty()) {
                        keys.accept(change.key());
                    }
                }));
    }

    private static List<JsonObject> ephemeralVolumes(Pod pod) {
        return pod.volumes().stream().filter(volume -> volume.has("ephemeral")).toList();
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        api.find(Kinds.POD, key)
                .filter(pod -> !pod.isTerminating())
                .ifPresent(pod -> ephemeralVolumes(pod).forEach(volume -> provide(pod, volume, api)));
        return Outcome.done();
    }

    private static void provide(Pod pod, JsonObject volume, Api api) {
        ObjectKey key = pod.claimOf(volume).orElseThrow();
        String name = key.name();
        if (api.find(PersistentVolumeClaim.KIND, key)
                .filter(claim -> claim.isControlledBy(pod))
                .isPresent()) {
            return;
        }
        Resource template = new Resource(volume.at("ephemeral", "volumeClaimTemplate"));
        JsonObject metadata =
                template.metadata().withAll(Metadata.controlledBy(pod)).with("name", name);
        try {
            api.create(
                    PersistentVolumeClaim.KIND,
                    PersistentVolumeClaim.KIND.newObject(metadata).with("spec", template.spec()));
        } catch (ApiException refusal) {
            api.recordWarning(
                    pod,
                    "FailedBinding",
                    "ephemeral volume " + volume.string("name") + ": create PVC " + name + ": " + refusal.getMessage());
            throw refusal;
        }
        api.decide(pod, "Created the claim " + name + " for its ephemeral volume", JsonObject.of("claim", name));
    }
}
