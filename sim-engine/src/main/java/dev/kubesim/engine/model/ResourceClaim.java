package dev.kubesim.engine.model;

import java.util.ArrayList;
import java.util.List;

/** A ResourceClaim. */
public record ResourceClaim(JsonObject json) implements KubeObject {
    public static final Kind<ResourceClaim> KIND = Kinds.RESOURCE_CLAIM.as(ResourceClaim::new);

    /** Keeps an allocated claim until no Pod uses it. */
    public static final String FINALIZER = "resource.kubernetes.io/delete-protection";

    /** On a claim made from a template: its name in the Pod. */
    public static final String POD_CLAIM_ANNOTATION = "resource.kubernetes.io/pod-claim-name";

    private static final int MAX_CONSUMERS = 256;

    public JsonObject devices() {
        return spec().object("devices");
    }

    public boolean isAllocated() {
        return status().has("allocation");
    }

    public JsonObject allocation() {
        return status().object("allocation");
    }

    public List<Holding> holdings() {
        return allocation().object("devices").array("results").view(result -> new Holding(key(), result));
    }

    public boolean isAvailableOn(Node node) {
        return !allocation().has("nodeSelector")
                || NodeAffinity.matchesSelector(allocation().object("nodeSelector"), node);
    }

    public List<JsonObject> consumers() {
        return status().objects("reservedFor");
    }

    /** The Pods among its consumers. */
    public List<ObjectKey> podKeys() {
        return consumers().stream()
                .filter(ResourceClaim::isPod)
                .map(consumer -> new ObjectKey(namespace(), consumer.string("name")))
                .toList();
    }

    public static boolean isPod(JsonObject consumer) {
        return consumer.string("apiGroup").isEmpty()
                && consumer.string("resource").equals("pods");
    }

    public boolean isReservedFor(Pod pod) {
        return consumers().stream().anyMatch(consumer -> consumer.string("uid").equals(pod.uid()));
    }

    public boolean hasRoomFor(Pod pod) {
        return consumers().size() < MAX_CONSUMERS || isReservedFor(pod);
    }

    public JsonObject statusReservedFor(Pod pod) {
        return isReservedFor(pod)
                ? status()
                : status().with(
                                "reservedFor",
                                status().array("reservedFor")
                                        .plus(JsonObject.of("resource", "pods", "name", pod.name(), "uid", pod.uid())));
    }

    /** The status with only these consumers. Without any, the devices that the scheduler allocated are free again. */
    public JsonObject statusWithOnly(List<JsonObject> consumers) {
        return consumers.isEmpty() && finalizers().contains(FINALIZER)
                ? JsonObject.EMPTY
                : status().withUnlessEmpty("reservedFor", consumers);
    }

    public JsonObject withProtection(boolean protect) {
        List<String> finalizers = new ArrayList<>(finalizers());
        finalizers.remove(FINALIZER);
        if (protect) {
            finalizers.add(FINALIZER);
        }
        return json.update("metadata", metadata -> metadata.withUnlessEmpty("finalizers", finalizers));
    }

    /** Whether the driver has reported this condition of a device as true. */
    public boolean reports(Holding holding, String conditionType) {
        return status().objects("devices").stream()
                .filter(device -> DeviceId.of(device).equals(holding.device()))
                .flatMap(device -> device.array("conditions").view(Condition::new).stream())
                .anyMatch(condition -> condition.type().equals(conditionType) && condition.isTrue());
    }
}
