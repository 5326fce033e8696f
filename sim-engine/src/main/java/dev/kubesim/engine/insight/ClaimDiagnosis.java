package dev.kubesim.engine.insight;

import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResourceClaim;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.StorageClass;
import java.util.List;

/** Why a claim is not bound or allocated. */
final class ClaimDiagnosis {
    private ClaimDiagnosis() {}

    static List<Cause> ofVolumeClaim(PersistentVolumeClaim claim, Sources sources) {
        String phase = claim.phase();
        boolean waitsForPod = claim.selectedNode().isEmpty()
                && sources.store()
                        .find(StorageClass.KIND, claim.classKey())
                        .filter(StorageClass::waitsForFirstConsumer)
                        .isPresent();
        if (phase.equals("Bound") || waitsForPod) {
            return List.of();
        }
        Cause cause = Warnings.latest(claim, sources.store())
                .orElseGet(() -> Cause.of(
                        claim,
                        "NoMatchingVolume",
                        "No available PersistentVolume has its class \"" + claim.className()
                                + "\", its access modes and its size, and nothing provisions one"));
        return List.of(Cause.of(claim, "ClaimNotBound", "PersistentVolumeClaim " + claim.name() + " is " + phase)
                .because(cause));
    }

    /** A ResourceClaim is allocated when its first Pod is scheduled, so what holds it up is what holds them up. */
    static List<Pod> usersOf(Resource claim, Sources sources) {
        return sources.store().list(Kinds.POD, claim.namespace()).stream()
                .filter(pod -> PodResourceClaim.keysOf(pod).contains(claim.key()))
                .filter(pod -> !pod.isBound())
                .toList();
    }
}
