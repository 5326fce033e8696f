package dev.kubesim.engine.controller.volume;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.Optional;

/** A PersistentVolumeClaim. */
record Claim(JsonObject json) implements KubeObject {
    static final Kind<Claim> KIND = Kinds.PERSISTENT_VOLUME_CLAIM.as(Claim::new);
    static final String BIND_COMPLETED = "pv.kubernetes.io/bind-completed";
    static final String PROVISIONER = "volume.kubernetes.io/storage-provisioner";

    String volumeName() {
        return spec().string("volumeName");
    }

    String className() {
        return annotations().string(Volume.OLD_CLASS, spec().string("storageClassName"));
    }

    Optional<Resource> storageClass(StoreReader store) {
        return store.find(Kinds.STORAGE_CLASS, ObjectKey.clusterScoped(className()));
    }

    Quantity request() {
        return Quantity.from(spec().at("resources", "requests").get("storage"));
    }

    /** The node that the scheduler chose for its first consumer, or "". */
    String selectedNode() {
        return annotations().string("volume.kubernetes.io/selected-node");
    }

    boolean hasBeenBound() {
        return annotations().has(BIND_COMPLETED);
    }

    /** The keys of the claims that a Pod mounts, those of its ephemeral volumes included. */
    static List<ObjectKey> usedBy(Pod pod) {
        return pod.volumes().stream()
                .filter(volume -> volume.has("persistentVolumeClaim") || volume.has("ephemeral"))
                .map(volume -> new ObjectKey(
                        pod.namespace(),
                        volume.object("persistentVolumeClaim").string("claimName", ephemeralName(pod, volume))))
                .toList();
    }

    static String ephemeralName(Pod pod, JsonObject volume) {
        return pod.name() + "-" + volume.string("name");
    }
}
