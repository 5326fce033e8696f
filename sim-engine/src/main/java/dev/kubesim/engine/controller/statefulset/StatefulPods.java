package dev.kubesim.engine.controller.statefulset;

import com.google.common.base.Ascii;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.controller.workload.PodControl;
import dev.kubesim.engine.model.ControllerRevision;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.OwnerReference;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.StatefulSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes a StatefulSet's Pods with their identities and claims. */
final class StatefulPods {
    static final String POD_NAME = "statefulset.kubernetes.io/pod-name";

    private final StatefulSet set;
    private final Api api;
    private boolean awaitsClaim;

    StatefulPods(StatefulSet set, Api api) {
        this.set = set;
        this.api = api;
    }

    static String revisionOf(Pod pod) {
        return pod.labels().string(ControllerRevision.HASH);
    }

    /** Whether a Pod could not be made because the claim of its predecessor is still being deleted. */
    boolean awaitsClaim() {
        return awaitsClaim;
    }

    void create(int ordinal, ControllerRevision revision) {
        String name = set.podName(ordinal);
        if (set.claimTemplates().stream()
                .flatMap(template -> findClaim(template, name).stream())
                .anyMatch(claim -> claim.isTerminating() || isOwnedByPod(claim, name))) {
            awaitsClaim = true;
            return;
        }
        JsonObject pod = PodControl.labelled(
                        PodControl.fromTemplate(set, revision.template()),
                        identity(ordinal).with(ControllerRevision.HASH, revision.name()))
                .update("metadata", metadata -> metadata.with("name", name))
                .update(
                        "spec",
                        spec -> spec.with("hostname", name)
                                .withUnlessEmpty("subdomain", set.spec().get("serviceName"))
                                .withUnlessEmpty("volumes", volumes(name, spec)));
        set.claimTemplates().forEach(template -> createClaimIfMissing(template, name));
        recorded("Create", "Pod " + name, "successful", () -> keepIdentityAndClaims(api.create(Kinds.POD, pod)));
        api.decide(
                set,
                "Created Pod " + name + " at revision " + revision.number() + ": its ordinal had no Pod"
                        + (set.isOrdered() && ordinal > set.firstOrdinal() ? ", and all before it are ready" : ""),
                JsonObject.of(
                        "pod", name, "ordinal", ordinal, "replicas", set.replicas(), "revision", revision.number()));
    }

    void delete(Pod pod, String why) {
        recorded("Delete", "Pod " + pod.name(), "successful", () -> api.delete(Kinds.POD, pod));
        api.decide(
                set,
                "Deleted Pod " + pod.name() + ": " + why,
                JsonObject.of("pod", pod.name(), "ordinal", set.ordinalOf(pod.name()), "replicas", set.replicas()));
    }

    void keepIdentityAndClaims(Pod pod) {
        if (pod.isTerminating()) {
            return;
        }
        if (!pod.labels().string(POD_NAME).equals(pod.name())) {
            JsonObject mended = PodControl.labelled(pod.json(), identity(set.ordinalOf(pod.name())));
            recorded("Update", "Pod " + pod.name(), "successful", () -> api.update(Kinds.POD, mended));
        }
        for (PersistentVolumeClaim template : set.claimTemplates()) {
            if (pod.phase().equals("Pending")) {
                createClaimIfMissing(template, pod.name());
            }
            findClaim(template, pod.name()).ifPresent(claim -> applyRetention(claim, pod));
        }
    }

    /** The garbage collector does the deleting: a claim belongs to whatever it is to go with. */
    private void applyRetention(Resource claim, Pod pod) {
        JsonObject policy = set.spec().object("persistentVolumeClaimRetentionPolicy");
        List<OwnerReference> owners = new ArrayList<>(claim.owners());
        owners.removeIf(owner -> owner.uid().equals(set.uid()) || owner.uid().equals(pod.uid()));
        if (owners.stream().anyMatch(OwnerReference::isController)) {
            return;
        }
        if (policy.string("whenScaled").equals("Delete") && !set.wantsOrdinal(set.ordinalOf(pod.name()))) {
            owners.add(OwnerReference.toController(pod));
        } else if (policy.string("whenDeleted").equals("Delete")) {
            owners.add(OwnerReference.toController(set));
        }
        if (!owners.equals(claim.owners())) {
            api.update(Kinds.PERSISTENT_VOLUME_CLAIM, Metadata.withOwners(claim, owners));
        }
    }

    private static boolean isOwnedByPod(Resource claim, String podName) {
        return claim.owners().stream()
                .anyMatch(owner -> owner.kind().equals("Pod") && owner.name().equals(podName));
    }

    private JsonObject identity(int ordinal) {
        return JsonObject.of(POD_NAME, set.podName(ordinal), "apps.kubernetes.io/pod-index", Integer.toString(ordinal));
    }

    private Collection<JsonObject> volumes(String podName, JsonObject podSpec) {
        Map<String, JsonObject> volumes = new LinkedHashMap<>();
        for (PersistentVolumeClaim template : set.claimTemplates()) {
            JsonObject source = JsonObject.of("claimName", claimName(template, podName));
            volumes.put(template.name(), JsonObject.of("name", template.name(), "persistentVolumeClaim", source));
        }
        podSpec.objects("volumes").forEach(volume -> volumes.putIfAbsent(volume.string("name"), volume));
        return volumes.values();
    }

    private static String claimName(PersistentVolumeClaim template, String podName) {
        return template.name() + "-" + podName;
    }

    private Optional<Resource> findClaim(PersistentVolumeClaim template, String podName) {
        return api.find(Kinds.PERSISTENT_VOLUME_CLAIM, new ObjectKey(set.namespace(), claimName(template, podName)));
    }

    private void createClaimIfMissing(PersistentVolumeClaim template, String podName) {
        if (findClaim(template, podName).isPresent()) {
            return;
        }
        String name = claimName(template, podName);
        JsonObject metadata = template.metadata()
                .with("name", name)
                .with("namespace", set.namespace())
                .withUnlessEmpty("labels", template.labels().withAll(set.spec().at("selector", "matchLabels")));
        JsonObject claim = Kinds.PERSISTENT_VOLUME_CLAIM.newObject(metadata).with("spec", template.spec());
        recorded(
                "Create",
                "Claim " + name + " Pod " + podName,
                "success",
                () -> api.create(Kinds.PERSISTENT_VOLUME_CLAIM, claim));
    }

    private void recorded(String verb, String subject, String success, Runnable write) {
        String action = Ascii.toLowerCase(verb) + " " + subject + " in StatefulSet " + set.name();
        try {
            write.run();
            api.recordNormal(set, "Successful" + verb, action + " " + success);
        } catch (ApiException refusal) {
            api.recordWarning(set, "Failed" + verb, action + " failed error: " + refusal.getMessage());
            throw refusal;
        }
    }
}
