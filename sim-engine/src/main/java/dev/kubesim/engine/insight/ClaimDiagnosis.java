package dev.kubesim.engine.insight;

import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a claim is not bound or allocated. */
final class ClaimDiagnosis {
    private ClaimDiagnosis() {}

    static List<Cause> ofVolumeClaim(Resource claim, Sources sources) {
        String phase = claim.status().string("phase");
        String className = claim.spec().string("storageClassName");
        Optional<Resource> storageClass = sources.store().find(Kinds.STORAGE_CLASS, ObjectKey.clusterScoped(className));
        boolean waitsForPod = storageClass
                        .filter(found ->
                                found.json().string("volumeBindingMode").equals("WaitForFirstConsumer"))
                        .isPresent()
                && !claim.annotations().has("volume.kubernetes.io/selected-node");
        if (phase.equals("Bound") || waitsForPod) {
            return List.of();
        }
        Cause cause = Warnings.latest(claim, sources.store())
                .orElseGet(() -> Cause.of(
                        claim,
                        "NoMatchingVolume",
                        "No available PersistentVolume has its class \"" + className
                                + "\", its access modes and its size, and nothing provisions one"));
        return List.of(Cause.of(claim, "ClaimNotBound", "PersistentVolumeClaim " + claim.name() + " is " + phase)
                .because(cause));
    }

    /** A ResourceClaim is allocated when its first Pod is scheduled, so what holds it up is what holds them up. */
    static List<Pod> usersOf(Resource claim, Sources sources) {
        return sources.store().list(Kinds.POD, claim.namespace()).stream()
                .filter(pod -> Stream.concat(
                                pod.spec().objects("resourceClaims").stream(),
                                pod.status().objects("resourceClaimStatuses").stream())
                        .anyMatch(reference ->
                                reference.string("resourceClaimName").equals(claim.name())))
                .filter(pod -> !pod.isBound())
                .toList();
    }
}
