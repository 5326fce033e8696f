package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import java.util.Optional;

/** The limits that a Pod sets on its own files (localStorageEviction in pkg/kubelet/eviction). */
final class StorageLimits {
    private static final String RESOURCE = Pressure.DISK.resource;

    private final NodeResources resources;

    StorageLimits(NodeResources resources) {
        this.resources = resources;
    }

    static boolean areSetIn(Pod pod) {
        return pod.allContainers().stream()
                        .anyMatch(container -> container.limits().has(RESOURCE))
                || pod.volumes().stream()
                        .anyMatch(volume -> volume.object("emptyDir").has("sizeLimit"));
    }

    /** Why the Pod is to be evicted. */
    Optional<String> exceededBy(PodPass pass) {
        return areSetIn(pass.pod)
                ? byVolume(pass.pod).or(() -> byPod(pass)).or(() -> byContainer(pass))
                : Optional.empty();
    }

    private Optional<String> byVolume(Pod pod) {
        for (JsonObject volume : pod.volumes()) {
            Json limit = volume.object("emptyDir").get("sizeLimit");
            if (isExceeded(limit, resources.diskBytes(pod, volume))) {
                return Optional.of("Usage of EmptyDir volume \"" + volume.string("name") + "\" exceeds the limit \""
                        + limit.asText() + "\". ");
            }
        }
        return Optional.empty();
    }

    private Optional<String> byPod(PodPass pass) {
        return Optional.ofNullable(PodResources.limits(pass.pod).get(RESOURCE))
                .filter(limit -> resources.usedBytes(pass, Pressure.DISK) > limit.value())
                .map(limit ->
                        "Pod ephemeral local storage usage exceeds the total limit of containers " + limit + ". ");
    }

    private Optional<String> byContainer(PodPass pass) {
        for (PodContainer container : pass.containers(PodContainer.Role.APP)) {
            Json limit = container.spec().limits().get(RESOURCE);
            if (isExceeded(limit, resources.usedBytes(container, Pressure.DISK))) {
                return Optional.of("Container " + container.name() + " exceeded its local ephemeral storage limit \""
                        + limit.asText() + "\". ");
            }
        }
        return Optional.empty();
    }

    private static boolean isExceeded(Json limit, long usedBytes) {
        return !limit.isNull()
                && Quantity.from(limit).signum() > 0
                && usedBytes > Quantity.from(limit).value();
    }
}
