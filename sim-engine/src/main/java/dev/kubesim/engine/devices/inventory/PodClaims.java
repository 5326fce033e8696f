package dev.kubesim.engine.devices.inventory;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResourceClaim;
import dev.kubesim.engine.model.ResourceClaim;
import java.util.List;
import java.util.Optional;

/** Looks up the ResourceClaims that a Pod names. */
public final class PodClaims {
    private PodClaims() {}

    public static List<ResourceClaim> existing(Pod pod, StoreReader store) {
        return PodResourceClaim.keysOf(pod).stream()
                .flatMap(key -> store.find(ResourceClaim.KIND, key).stream())
                .toList();
    }

    /** Why the Pod cannot use the claim, in Kubernetes' words. */
    public static Optional<String> problem(PodResourceClaim entry, StoreReader store) {
        Pod pod = entry.pod();
        ObjectKey key = entry.key().orElse(null);
        if (key == null) {
            return Optional.of("pod \"" + pod.key() + "\": ResourceClaim not created yet");
        }
        ResourceClaim claim = store.find(ResourceClaim.KIND, key).orElse(null);
        if (claim == null) {
            return Optional.of("could not find ResourceClaim \"" + key + "\"");
        } else if (claim.isTerminating() && !claim.isReservedFor(pod)) {
            return Optional.of("resourceclaim \"" + key.name() + "\" is being deleted");
        } else if (!entry.templateName().isEmpty() && !claim.isControlledBy(pod)) {
            return Optional.of(
                    "ResourceClaim " + key + " was not created for pod " + pod.key() + " (pod is not owner)");
        }
        return Optional.empty();
    }
}
