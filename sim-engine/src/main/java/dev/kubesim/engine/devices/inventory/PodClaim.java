package dev.kubesim.engine.devices.inventory;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.View;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One entry of a Pod's {@code spec.resourceClaims}. */
public record PodClaim(Pod pod, JsonObject json) implements View {
    public static List<PodClaim> of(Pod pod) {
        return pod.spec().array("resourceClaims").view(entry -> new PodClaim(pod, entry));
    }

    /** The Pod's claims that have a name by now, each once. */
    public static List<ObjectKey> keysOf(Pod pod) {
        return of(pod).stream()
                .flatMap(entry -> entry.key().stream())
                .distinct()
                .toList();
    }

    public static List<Claim> existingClaims(Pod pod, StoreReader store) {
        return keysOf(pod).stream()
                .flatMap(key -> store.find(Claim.KIND, key).stream())
                .toList();
    }

    public String name() {
        return json.string("name");
    }

    public String templateName() {
        return json.string("resourceClaimTemplateName");
    }

    /** Empty until a template's claim has been made. */
    public Optional<ObjectKey> key() {
        return Stream.concat(Stream.of(json), pod.status().objects("resourceClaimStatuses").stream())
                .filter(entry -> entry.string("name").equals(name()) && entry.has("resourceClaimName"))
                .map(entry -> new ObjectKey(pod.namespace(), entry.string("resourceClaimName")))
                .findFirst();
    }

    /** Why the Pod cannot use the claim, in Kubernetes' words. */
    public Optional<String> problem(StoreReader store) {
        ObjectKey key = key().orElse(null);
        if (key == null) {
            return Optional.of("pod \"" + pod.key() + "\": ResourceClaim not created yet");
        }
        Claim claim = store.find(Claim.KIND, key).orElse(null);
        if (claim == null) {
            return Optional.of("could not find ResourceClaim \"" + key + "\"");
        } else if (claim.isTerminating() && !claim.isReservedFor(pod)) {
            return Optional.of("resourceclaim \"" + key.name() + "\" is being deleted");
        } else if (!templateName().isEmpty() && !claim.isControlledBy(pod)) {
            return Optional.of(
                    "ResourceClaim " + key + " was not created for pod " + pod.key() + " (pod is not owner)");
        }
        return Optional.empty();
    }
}
