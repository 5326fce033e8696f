package dev.kubesim.engine.model;

/** A PersistentVolumeClaim, or a template of one. */
public record PersistentVolumeClaim(JsonObject json) implements StorageObject {
    public static final Kind<PersistentVolumeClaim> KIND = Kinds.PERSISTENT_VOLUME_CLAIM.as(PersistentVolumeClaim::new);
    public static final String FINALIZER = "kubernetes.io/pvc-protection";
    public static final String BIND_COMPLETED = "pv.kubernetes.io/bind-completed";
    public static final String PROVISIONER = "volume.kubernetes.io/storage-provisioner";
    public static final String SELECTED_NODE = "volume.kubernetes.io/selected-node";

    public String volumeName() {
        return spec().string("volumeName");
    }

    public ObjectKey volumeKey() {
        return ObjectKey.clusterScoped(volumeName());
    }

    /** True also where it asks for "", which is no class at all. */
    public boolean namesClass() {
        return annotations().has(CLASS_ANNOTATION) || spec().has("storageClassName");
    }

    public Quantity request() {
        return Quantity.from(spec().at("resources", "requests").get("storage"));
    }

    /** Which volumes it may take. */
    public LabelSelector selector() {
        return spec().has("selector") ? LabelSelector.from(spec().get("selector")) : LabelSelector.EVERYTHING;
    }

    /** The node that the scheduler chose for its first consumer, or "". */
    public String selectedNode() {
        return annotations().string(SELECTED_NODE);
    }

    /** It stays so when its volume is lost. */
    public boolean hasBeenBound() {
        return annotations().has(BIND_COMPLETED);
    }

    /** What the scheduler waits for. It does not read the phase. */
    public boolean isFullyBound() {
        return hasBeenBound() && !volumeName().isEmpty();
    }
}
