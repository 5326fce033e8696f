package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.PersistentVolume;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.files.FilePaths;
import java.util.Optional;

/**
 * Where the files of a volume that can be written are kept.
 *
 * @param name as the kubelet's messages call it: a claim's is that of its PersistentVolume
 * @param source the fields of its type, such as those of {@code hostPath}
 * @param volume the shell's name for the store
 * @param path the folder in it
 */
record VolumeLocation(String name, Type type, JsonObject source, String volume, String path, boolean readOnly) {
    static final String OWN_PREFIX = "pod:";

    enum Type {
        EMPTY_DIR("empty-dir"),
        HOST_PATH("host-path"),
        LOCAL("local-volume"),
        NFS("nfs"),
        /** It is attached to whichever node needs it, as a cloud's disks are. */
        DISK("csi");

        final String plugin;

        Type(String plugin) {
            this.plugin = plugin;
        }
    }

    /** Empty for a type that is not simulated. */
    static Optional<VolumeLocation> of(PodPass pass, JsonObject volume, StoreReader store) throws Blocked {
        String name = volume.string("name");
        if (volume.has("emptyDir")) {
            return Optional.of(new VolumeLocation(
                    name, Type.EMPTY_DIR, volume.object("emptyDir"), ownVolume(pass.pod, name), "/", false));
        } else if (volume.has("hostPath")) {
            return Optional.of(onNode(name, Type.HOST_PATH, volume.object("hostPath"), pass.kubelet));
        } else if (volume.has("nfs")) {
            return Optional.of(ofShare(name, volume.object("nfs")));
        }
        Optional<ObjectKey> claim = pass.pod.claimOf(volume);
        if (claim.isEmpty()) {
            return Optional.empty();
        }
        VolumeLocation location = of(boundTo(claim.get(), name, store), pass.kubelet);
        return Optional.of(volume.object("persistentVolumeClaim").bool("readOnly") ? location.asReadOnly() : location);
    }

    /** A provisioned volume's files go wherever its claim is used. One made by hand on a host path stays on each node. */
    static VolumeLocation of(PersistentVolume volume, Kubelet kubelet) {
        JsonObject spec = volume.spec();
        if (spec.has("nfs")) {
            return ofShare(volume.name(), spec.object("nfs"));
        } else if (spec.has("local")) {
            return onNode(volume.name(), Type.LOCAL, spec.object("local"), kubelet);
        }
        return spec.has("hostPath") && !volume.isProvisioned()
                ? onNode(volume.name(), Type.HOST_PATH, spec.object("hostPath"), kubelet)
                : new VolumeLocation(volume.name(), Type.DISK, JsonObject.EMPTY, persistentVolume(volume), "/", false);
    }

    static PersistentVolume boundTo(ObjectKey key, String volume, StoreReader store) throws Blocked {
        String failure = "error processing PVC " + key + ": ";
        PersistentVolumeClaim claim = store.find(PersistentVolumeClaim.KIND, key)
                .orElseThrow(() -> Blocked.unprocessed(
                        volume,
                        failure + "failed to fetch PVC from API server: persistentvolumeclaims \"" + key.name()
                                + "\" not found"));
        return store.find(PersistentVolume.KIND, claim.volumeKey())
                .orElseThrow(() -> Blocked.unprocessed(volume, failure + "PVC is not bound"));
    }

    static String ownVolume(Pod pod, String name) {
        return OWN_PREFIX + pod.uid() + "/" + name;
    }

    static String persistentVolume(KubeObject volume) {
        return "pv:" + volume.uid();
    }

    /** Where a real node keeps a Pod's volume. */
    static String folderOf(Pod pod, String plugin, String name) {
        return folderOf(pod) + "/volumes/kubernetes.io~" + plugin + "/" + name;
    }

    static String folderOf(Pod pod) {
        return "/var/lib/kubelet/pods/" + pod.uid();
    }

    /** Any NFS server exists, and exports any path. */
    private static VolumeLocation ofShare(String name, JsonObject source) {
        return new VolumeLocation(
                name,
                Type.NFS,
                source,
                "nfs:" + source.string("server"),
                FilePaths.absolute("/", source.string("path")),
                source.bool("readOnly"));
    }

    private static VolumeLocation onNode(String name, Type type, JsonObject source, Kubelet kubelet) {
        return new VolumeLocation(
                name, type, source, kubelet.disk().volume(), FilePaths.absolute("/", source.string("path")), false);
    }

    private VolumeLocation asReadOnly() {
        return new VolumeLocation(name, type, source, volume, path, true);
    }

    String hostPath(Pod pod) {
        return type == Type.HOST_PATH ? path : folderOf(pod, type.plugin, name);
    }
}
