package dev.kubesim.engine.model;

import java.util.List;

/** What a PersistentVolume and a PersistentVolumeClaim both state, and what is compared to match them. */
public interface StorageObject extends KubeObject {
    /** The older way to name a class. Where it is present, it wins. */
    String CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class";

    /** Marks the side of a binding that Kubernetes wrote, rather than a user. */
    String BOUND_BY_CONTROLLER = "pv.kubernetes.io/bound-by-controller";

    default String className() {
        return annotations().string(CLASS_ANNOTATION, spec().string("storageClassName"));
    }

    default ObjectKey classKey() {
        return ObjectKey.clusterScoped(className());
    }

    default String attributesClassName() {
        return spec().string("volumeAttributesClassName");
    }

    default List<String> accessModes() {
        return spec().strings("accessModes");
    }

    default String volumeMode() {
        return spec().string("volumeMode", "Filesystem");
    }

    default String phase() {
        return status().string("phase");
    }
}
