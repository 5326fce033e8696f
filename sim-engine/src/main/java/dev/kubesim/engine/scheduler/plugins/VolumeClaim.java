package dev.kubesim.engine.scheduler.plugins;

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

/** A PersistentVolumeClaim, as scheduling reads it. */
record VolumeClaim(JsonObject json) implements KubeObject {
    static final Kind<VolumeClaim> KIND = Kinds.PERSISTENT_VOLUME_CLAIM.as(VolumeClaim::new);
    static final String SELECTED_NODE = "volume.kubernetes.io/selected-node";

    /** The claim behind one of a Pod's volumes, if it has one. */
    static Optional<ObjectKey> keyOf(Pod pod, JsonObject volume) {
        String name = volume.has("ephemeral")
                ? pod.name() + "-" + volume.string("name")
                : volume.object("persistentVolumeClaim").string("claimName");
        return name.isEmpty() ? Optional.empty() : Optional.of(new ObjectKey(pod.namespace(), name));
    }

    static List<ObjectKey> keysOf(Pod pod) {
        return pod.volumes().stream()
                .flatMap(volume -> keyOf(pod, volume).stream())
                .distinct()
                .toList();
    }

    String volumeName() {
        return spec().string("volumeName");
    }

    String className() {
        return spec().string("storageClassName");
    }

    String phase() {
        return status().string("phase");
    }

    boolean isBound() {
        return !volumeName().isEmpty() && phase().equals("Bound");
    }

    String selectedNode() {
        return annotations().string(SELECTED_NODE);
    }

    List<String> accessModes() {
        return spec().strings("accessModes");
    }

    Quantity size() {
        return Quantity.from(spec().at("resources", "requests").get("storage"));
    }

    Optional<Resource> storageClass(StoreReader store) {
        return store.find(Kinds.STORAGE_CLASS, ObjectKey.clusterScoped(className()));
    }

    boolean waitsForConsumer(StoreReader store) {
        return volumeName().isEmpty()
                && storageClass(store)
                        .filter(found ->
                                found.json().string("volumeBindingMode").equals("WaitForFirstConsumer"))
                        .isPresent();
    }
}
