package dev.kubesim.engine.devices;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.devices.inventory.PodClaims;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.OwnerReference;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResourceClaim;
import dev.kubesim.engine.model.ResourceClaim;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Makes a Pod's claims from their templates, and reserves allocated claims for Pods that bypass the scheduler. */
final class PodClaimController implements Controller {
    /** So that the generated name, with its five random characters, can be a label's value. */
    private static final int MAX_PREFIX_LENGTH = 57;

    @Override
    public String name() {
        return "resource-claim-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(
                new Watch(Kinds.POD, (change, store, keys) -> {
                    if (!change.isDeletion()
                            && !PodResourceClaim.of(new Pod(change.latest())).isEmpty()
                            && change.changed(json -> json.get("spec"))) {
                        keys.accept(change.key());
                    }
                }),
                new Watch(Kinds.RESOURCE_CLAIM_TEMPLATE, (change, store, keys) -> {
                    if (change.isCreation()) {
                        podsWith(
                                        change,
                                        store,
                                        entry -> entry.templateName()
                                                .equals(change.key().name()))
                                .forEach(keys);
                    }
                }),
                new Watch(ResourceClaim.KIND, (change, store, keys) -> {
                    ResourceClaim claim = new ResourceClaim(change.latest());
                    if (claim.annotations().has(ResourceClaim.POD_CLAIM_ANNOTATION)) {
                        claim.controller()
                                .filter(owner -> change.isDeletion())
                                .ifPresent(owner -> keys.accept(new ObjectKey(claim.namespace(), owner.name())));
                    } else if (claim.isAllocated() && change.changed(json -> new ResourceClaim(json).isAllocated())) {
                        podsWith(change, store, entry -> entry.key().equals(Optional.of(claim.key())))
                                .forEach(keys);
                    }
                }));
    }

    private static List<ObjectKey> podsWith(Change change, StoreReader store, Predicate<PodResourceClaim> test) {
        return store.list(Kinds.POD, change.key().namespace()).stream()
                .filter(pod -> PodResourceClaim.of(pod).stream().anyMatch(test))
                .map(Pod::key)
                .toList();
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        api.find(Kinds.POD, key).filter(Pod::isActive).ifPresent(pod -> sync(pod, api));
        return Outcome.done();
    }

    private static void sync(Pod pod, Api api) {
        List<JsonObject> statuses = new ArrayList<>();
        for (PodResourceClaim entry : PodResourceClaim.of(pod)) {
            if (!entry.templateName().isEmpty()) {
                statuses.add(JsonObject.of(
                        "name",
                        entry.name(),
                        "resourceClaimName",
                        claimFor(entry, api).name()));
            }
        }
        if (!statuses.equals(pod.status().objects("resourceClaimStatuses"))) {
            api.updateStatus(Kinds.POD, pod, pod.status().withUnlessEmpty("resourceClaimStatuses", statuses));
        }
        for (ResourceClaim claim : PodClaims.existing(pod, api)) {
            if (pod.isBound() && claim.isAllocated() && !claim.isReservedFor(pod)) {
                api.updateStatus(ResourceClaim.KIND, claim, claim.statusReservedFor(pod));
                api.decide(
                        claim,
                        "Reserved " + claim.key() + " for " + pod.key() + ", which has a node already",
                        JsonObject.of("pod", pod.name()));
            }
        }
    }

    private static ResourceClaim claimFor(PodResourceClaim entry, Api api) {
        try {
            return api.ownedBy(entry.pod(), ResourceClaim.KIND).stream()
                    .filter(claim -> claim.annotations()
                            .string(ResourceClaim.POD_CLAIM_ANNOTATION)
                            .equals(entry.name()))
                    .findFirst()
                    .orElseGet(() -> create(entry, api));
        } catch (ApiException refusal) {
            api.recordWarning(
                    entry.pod(),
                    "FailedResourceClaimCreation",
                    "PodResourceClaim " + entry.name() + ": " + refusal.getMessage());
            throw refusal;
        }
    }

    private static ResourceClaim create(PodResourceClaim entry, Api api) {
        Pod pod = entry.pod();
        String name = "\"" + entry.templateName() + "\"";
        JsonObject template = api.find(
                        Kinds.RESOURCE_CLAIM_TEMPLATE, new ObjectKey(pod.namespace(), entry.templateName()))
                .orElseThrow(() -> ApiException.of(
                        404,
                        "NotFound",
                        "resource claim template " + name + ": resourceclaimtemplate.resource.k8s.io " + name
                                + " not found",
                        null))
                .spec();
        JsonObject metadata = JsonObject.of(
                        "generateName", prefix(pod.name(), entry.name()), "namespace", pod.namespace())
                .withUnlessEmpty("labels", template.at("metadata", "labels"))
                .with(
                        "annotations",
                        template.at("metadata", "annotations").with(ResourceClaim.POD_CLAIM_ANNOTATION, entry.name()))
                .with("ownerReferences", List.of(OwnerReference.toController(pod)));
        ResourceClaim claim = api.create(
                ResourceClaim.KIND, ResourceClaim.KIND.newObject(metadata).with("spec", template.object("spec")));
        api.decide(
                pod,
                "Created the claim " + claim.name() + " for " + pod.key() + " from the template " + name,
                JsonObject.of("claim", claim.name(), "template", entry.templateName()));
        return claim;
    }

    /** Both names are shortened in proportion where they are too long together. */
    private static String prefix(String podName, String claimName) {
        int length = podName.length() + claimName.length() + 2;
        UnaryOperator<String> shortened =
                name -> Texts.truncate(name, name.length() * Math.min(length, MAX_PREFIX_LENGTH) / length, "");
        return shortened.apply(podName) + "-" + shortened.apply(claimName) + "-";
    }
}
